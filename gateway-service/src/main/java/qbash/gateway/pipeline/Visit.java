package qbash.gateway.pipeline;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.internal.Caller;
import qbash.common.operation.PackageKey;
import qbash.gateway.served.LoadedPackage;

/** An admitted caller, and the package that they were admitted to. */
public record Visit(Pass pass, LoadedPackage tools) {
    public Caller caller() {
        return pass.admission().caller();
    }

    public PackageKey packageKey() {
        return pass.admission().packageKey();
    }

    @Nullable
    UUID serverId() {
        return packageKey().kind() == PackageKey.Kind.SERVER ? packageKey().id() : null;
    }
}
