package qbash.common.internal;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Enforces {@link CalledBy}. */
class ServiceKeyFilter {
    private final ServiceKeys keys;

    ServiceKeyFilter(ServiceKeys keys) {
        this.keys = keys;
    }

    @ServerRequestFilter(nonBlocking = true)
    void check(ResourceInfo route, ContainerRequestContext request) {
        CalledBy rule = route.getResourceMethod().getAnnotation(CalledBy.class);
        if (rule == null) {
            rule = route.getResourceClass().getAnnotation(CalledBy.class);
        }
        keys.require(rule == null ? null : rule.value(), request.getHeaderString(Service.KEY_HEADER));
    }
}
