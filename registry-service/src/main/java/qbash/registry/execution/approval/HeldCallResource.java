package qbash.registry.execution.approval;

import io.smallrye.common.annotation.RunOnVirtualThread;
import java.util.List;
import java.util.Optional;
import qbash.contracts.connector.ApprovalApi;
import qbash.contracts.connector.ApprovalMessages;
import qbash.contracts.connector.ApprovalMessages.Approved;
import qbash.contracts.connector.ApprovalMessages.Hold;
import qbash.contracts.connector.ApprovalMessages.Settled;
import qbash.contracts.connector.CallExecution;

@RunOnVirtualThread
public class HeldCallResource implements ApprovalApi {
    private final HeldCallService calls;

    HeldCallResource(HeldCallService calls) {
        this.calls = calls;
    }

    @Override
    public CallExecution hold(Hold held) {
        return calls.hold(held);
    }

    @Override
    public Optional<CallExecution> find(CallExecution.Key key) {
        return calls.find(key);
    }

    @Override
    public Optional<CallExecution> cancel(CallExecution.Key key) {
        return calls.cancel(key);
    }

    @Override
    public List<Approved> claim() {
        return calls.claim();
    }

    @Override
    public void settle(Settled settled) {
        calls.settle(settled);
    }

    @Override
    public void start(ApprovalMessages.ApprovalId approved) {
        calls.start(approved.id());
    }
}
