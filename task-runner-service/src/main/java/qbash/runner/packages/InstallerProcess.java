package qbash.runner.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.network.TrustedCertificates;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;

/** Runs uv or npm within the limits on time and size, with none of the runner's settings. */
record InstallerProcess(PackageSettings settings, OutboundNetwork network, Path work, Duration timeout) {
    private static final int MAX_REASON_BYTES = 2_000;
    private static final Duration MEASURE_INTERVAL = Duration.ofSeconds(1);

    /** {@code work} is its home, and {@code folder} its working folder. */
    void run(List<String> program, Map<String, String> variables, Path folder)
            throws IOException, InterruptedException {
        // Under root, tasks run as another user.
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "umask 022 && exec \"$0\" \"$@\""));
        command.addAll(program);
        Path said = work.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(said.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> !name.matches("(?i)PATH|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY"));
        builder.environment().putAll(Map.of("HOME", work.toString(), "TMPDIR", work.toString()));
        if (network.authorities().isPresent()) {
            // For uv this replaces the system's authorities, so it holds the public ones too.
            String bundle = Files.writeString(
                            work.resolve("authorities.pem"),
                            TrustedCertificates.pem(network.trust().getAcceptedIssuers()))
                    .toString();
            builder.environment().putAll(Map.of("SSL_CERT_FILE", bundle, "NODE_EXTRA_CA_CERTS", bundle));
        }
        builder.environment().putAll(variables);
        Process installer = builder.start();
        try {
            Instant deadline = Instant.now().plus(timeout);
            while (!installer.waitFor(MEASURE_INTERVAL)) {
                withinLimit(work);
                withinLimit(folder);
                if (Instant.now().isAfter(deadline)) {
                    throw failed("That took longer than the limit of %d s.".formatted(timeout.toSeconds()));
                }
            }
        } finally {
            installer.destroyForcibly().waitFor();
        }
        if (installer.exitValue() != 0) {
            // An index's address can be its credential.
            throw failed(StoredText.clean(
                    new String(Files.readAllBytes(said), UTF_8)
                            .replaceAll("https?://[^\\s`)]+", "<index>")
                            .strip(),
                    MAX_REASON_BYTES));
        }
    }

    long withinLimit(Path folder) {
        long size = size(folder.toFile());
        if (size > settings.maxSetSize().asLongValue()) {
            throw failed("They are over the limit of %s."
                    .formatted(Sizes.describe(settings.maxSetSize().asLongValue())));
        }
        return size;
    }

    /** Files come and go while it works. uv links its cache's entries to their folders, which are counted once. */
    private static long size(File entry) {
        File[] children = Files.isSymbolicLink(entry.toPath()) ? null : entry.listFiles();
        return children == null
                ? entry.length()
                : Stream.of(children).mapToLong(InstallerProcess::size).sum();
    }

    static String requireOn(String index) {
        if (index.equals("off")) {
            throw failed("The operator has turned packages off.");
        }
        return index;
    }

    static QbashException failed(String reason) {
        return new QbashException(ErrorCode.DEPENDENCIES_FAILED, "The packages cannot be installed. " + reason);
    }
}
