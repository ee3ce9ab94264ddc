package qbash.registry.execution.usage;

import io.smallrye.common.annotation.RunOnVirtualThread;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ModelUsageApi;
import qbash.contracts.service.Caller;

@RunOnVirtualThread
public class InternalUsageResource implements ModelUsageApi {
    private final ModelUsageService usage;
    private final CapService caps;

    InternalUsageResource(ModelUsageService usage, CapService caps) {
        this.usage = usage;
        this.caps = caps;
    }

    @Override
    public void add(Chat.Spending spent) {
        usage.add(spent);
    }

    @Override
    public void requireRoom(Caller caller) {
        caps.requireModelTokens(caller.organizationId());
    }
}
