package qbash.gateway.pipeline;

import io.vertx.core.Future;
import qbash.common.operation.Admission;

/** Authenticates one request and checks its access to one package. It can be asked again, and then answers afresh. */
@FunctionalInterface
public interface Gate {
    Future<Admission> admit();
}
