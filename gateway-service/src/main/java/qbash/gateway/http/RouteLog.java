package qbash.gateway.http;

import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Logs what the public port serves. The access test reads this, so that no route goes without a rule. */
@Singleton
class RouteLog {
    private static final Logger LOG = Logger.getLogger(RouteLog.class);

    void list(@Observes @Priority(Integer.MAX_VALUE) Router router) {
        String routes = router.getRoutes().stream()
                .filter(route -> route.getName() != null)
                .flatMap(route -> (route.methods() == null ? Stream.of("ANY") : route.methods().stream())
                        .map(method -> method + " " + route.getName()))
                .collect(Collectors.joining(", "));
        LOG.infof("Public routes: %s", routes);
    }
}
