package qbash.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One of the five services, from the same jar that production runs. */
record QuarkusService(Part part, Home home, ServiceConfigurator configurator, Map<String, String> userEnvironment)
        implements PartLauncher {
    private static final int HEAP_MEGABYTES = 768;
    private static final int PROBE_TIMEOUT_MILLIS = 5_000;
    private static final Set<String> COMMAND_LINE_ONLY =
            Set.of("QBASH_HOME", "QBASH_TOOLS", "QBASH_PORT", "QBASH_URL", "QBASH_TOKEN");

    private static final String FOR_THE_OUTSIDE = "(?i)SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY";

    @Override
    public Launch prepare() throws IOException {
        // Quarkus opens its jars as it needs them, so it runs from a copy that no later build replaces.
        String name = part + "-service";
        Path copy = home.run(name);
        Disk.copyTree(configurator.build().folder().resolve(name), copy);
        List<String> command = configurator.build().java(HEAP_MEGABYTES);
        command.addAll(List.of("-jar", copy.resolve("quarkus-run.jar").toString()));

        Map<String, String> environment = new HashMap<>();
        configurator.settings(part).forEach((setting, value) -> environment.put(LocalStack.variable(setting), value));
        userEnvironment.forEach((variable, value) -> {
            boolean forAnother = variable.startsWith("QBASH_EMBEDDINGS_") && part != Part.MEMORY;
            if ((variable.startsWith("QBASH_") && !COMMAND_LINE_ONLY.contains(variable) && !forAnother)
                    || variable.startsWith("QUARKUS_LOG_")
                    || variable.matches(FOR_THE_OUTSIDE)) {
                environment.put(variable, value);
            }
        });
        return new Launch(command, environment);
    }

    @Override
    public boolean isReady() {
        return health().isPresent();
    }

    /** The service's readiness report, if it is ready. */
    Optional<String> health() {
        try {
            URI address = URI.create(configurator.ports().url(part) + "/q/health/ready");
            HttpURLConnection probe = (HttpURLConnection) address.toURL().openConnection();
            probe.setConnectTimeout(PROBE_TIMEOUT_MILLIS);
            probe.setReadTimeout(PROBE_TIMEOUT_MILLIS);
            try (InputStream report = probe.getInputStream()) {
                return Optional.of(new String(report.readAllBytes(), UTF_8));
            }
        } catch (IOException notReady) {
            return Optional.empty();
        }
    }
}
