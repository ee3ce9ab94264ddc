package qbash.gateway.pipeline;

import io.vertx.core.Future;

/** Authenticates one request and checks its access to one package. It can be asked again, and then answers afresh. */
@FunctionalInterface
public interface Gate {
    Future<Pass> admit();
}
