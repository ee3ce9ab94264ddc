package qbash.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import qbash.contracts.credential.Tokens;

/** Tells a manifest's file from others of the same name, without telling the installation where it is. */
final class ManifestLocation {
    private ManifestLocation() {}

    /**
     * A hash of the file's path, and of the repository that it is in, or else of the machine. Build servers check every
     * repository out at one path, and on a new machine each time. A pipe has no location.
     */
    static Optional<String> of(Path file) throws InterruptedException {
        Path real;
        try {
            real = file.toRealPath();
        } catch (IOException nameless) {
            return Optional.empty();
        }
        if (!Files.isRegularFile(real) && !Files.isDirectory(real)) {
            return Optional.empty();
        }
        String place = repositoryOf(Files.isDirectory(real) ? real : requireNonNull(real.getParent()))
                .orElseGet(ManifestLocation::machine);
        return Optional.of(Tokens.hash(place + "\n" + real));
    }

    private static Optional<String> repositoryOf(Path folder) throws InterruptedException {
        try {
            Process git = new ProcessBuilder("git", "config", "--local", "--get", "remote.origin.url")
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String url = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            // A build server puts a new token in the URL for each job.
            return git.waitFor() == 0 ? Optional.of(url.replaceFirst("://[^/]*@", "://")) : Optional.empty();
        } catch (IOException noGit) {
            return Optional.empty();
        }
    }

    private static String machine() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            // Its message begins with the name.
            return String.valueOf(unresolved.getMessage()).replaceFirst(":.*", "");
        }
    }
}
