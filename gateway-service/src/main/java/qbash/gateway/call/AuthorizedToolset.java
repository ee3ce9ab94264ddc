package qbash.gateway.call;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.gateway.packages.LoadedPackage;

/** An admitted caller, and the package that they were admitted to. */
public record AuthorizedToolset(AuthContext auth, LoadedPackage tools) {
    public Caller caller() {
        return auth.admission().caller();
    }

    public PackageKey packageKey() {
        return auth.admission().packageKey();
    }

    /** The part of the caller's consent that a tool rests on. Null if their access is not limited by one. */
    public @Nullable Set<String> consentFor(Tool tool) {
        return auth.admission().consent() == null
                ? null
                : Set.copyOf(tools.definition().ownAccess().getOrDefault(tool.name(), List.of()));
    }

    public boolean serves(RunView run) {
        return tools.serves(run, auth.tokenId());
    }

    public @Nullable UUID serverId() {
        return packageKey().kind() == PackageKey.Kind.SERVER || packageKey().kind() == PackageKey.Kind.APP_DRAFT
                ? packageKey().id()
                : null;
    }
}
