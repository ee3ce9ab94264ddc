package qbash.common.internal;

import io.smallrye.config.ConfigMapping;
import java.net.URI;
import java.util.Map;

/** How the services find and trust each other. Each is given only the entries it needs. */
@ConfigMapping(prefix = "qbash.services")
public interface ServiceSettings {
    /** The address of each service that this one calls. */
    Map<String, URI> urls();

    /** By other service: the key that it and this one share, and nobody else has. */
    Map<String, String> keys();
}
