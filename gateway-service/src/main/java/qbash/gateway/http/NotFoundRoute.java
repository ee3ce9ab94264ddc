package qbash.gateway.http;

import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** Unknown addresses get a plain 404. Clients take any other answer on a well-known path for OAuth metadata. */
class NotFoundRoute {
    void register(@Observes Router router) {
        router.route().last().handler(Endpoint.serve(_ -> {
            throw new QbashException(ErrorCode.NOT_FOUND, "There is nothing at this address.");
        }));
    }
}
