package qbash.gateway.pipeline;

import qbash.common.internal.Caller;
import qbash.common.operation.Admission;

/** An admitted caller, and the package that they were admitted to. */
public record Visit(Admission admission, LoadedPackage tools) {
    public Caller caller() {
        return admission.caller();
    }
}
