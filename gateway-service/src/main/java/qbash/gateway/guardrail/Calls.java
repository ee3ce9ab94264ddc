package qbash.gateway.guardrail;

import io.vertx.core.Future;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;

/** The pipeline, as a check's judge is called through it. */
public interface Calls {
    Future<Outcome> call(AccessCheck access, CallRequest request);
}
