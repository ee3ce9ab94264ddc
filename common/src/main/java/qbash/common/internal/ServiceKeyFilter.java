package qbash.common.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import java.security.MessageDigest;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** Enforces {@link CalledBy}. */
class ServiceKeyFilter {
    private final ServiceSettings settings;

    ServiceKeyFilter(ServiceSettings settings) {
        this.settings = settings;
    }

    @ServerRequestFilter(nonBlocking = true)
    void check(ResourceInfo route, ContainerRequestContext request) {
        CalledBy rule = route.getResourceMethod().getAnnotation(CalledBy.class);
        if (rule == null) {
            rule = route.getResourceClass().getAnnotation(CalledBy.class);
        }
        String expected = rule == null ? null : settings.keys().get(rule.value().toString());
        String given = request.getHeaderString(Service.KEY_HEADER);
        if (expected == null
                || given == null
                || !MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8))) {
            throw new QbashException(ErrorCode.SERVICE_KEY_REFUSED, "This route needs another service key.");
        }
    }
}
