package qbash.system.deployment;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The images under test, as {@code ./qbash images} names them. */
public final class Images {
    public static final String PREFIX = System.getProperty("qbash.images.prefix", "qbash");
    public static final String TAG = System.getProperty("qbash.images.tag", System.getProperty("qbash.version"));

    static final String JAR = "/opt/qbash/quarkus-run.jar";
    static final List<String> RUNNERS_OWN_FILES = List.of(JAR, "/proc/1/environ");

    private Images() {}

    /** Whether a setting names a file of this machine, which a container then needs at the same path. */
    static boolean namesFile(String value) {
        return value.startsWith("/") && Files.isRegularFile(Path.of(value));
    }
}
