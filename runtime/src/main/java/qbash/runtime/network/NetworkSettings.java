package qbash.runtime.network;

import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.Optional;

@ConfigMapping(prefix = "qbash.outbound")
interface NetworkSettings {

    /** A PEM file of certificate authorities to trust, besides the JVM's. */
    Optional<Path> trustedCertificates();
}
