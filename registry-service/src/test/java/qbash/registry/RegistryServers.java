package qbash.registry;

import java.net.URI;
import java.util.Map;
import java.util.Set;
import qbash.deploy.Part;
import qbash.deploy.Ports;
import qbash.testing.LocalServers;

/** The runner checks syntax. It cannot find this registry, so tests claim runs themselves. */
public class RegistryServers extends LocalServers {
    public RegistryServers() {
        super(
                Part.REGISTRY,
                Set.of(Part.POSTGRES, Part.REDIS, Part.KAFKA, Part.TOKEN, Part.TASK_RUNNER),
                Map.of(
                        "qbash.runs.lease-period",
                        "1h",
                        "qbash.servers.max-tools",
                        "20",
                        "qbash.runs.max-queued",
                        "24",
                        "qbash.catalog.folder",
                        "src/test/resources/catalog",
                        "qbash.hosting.directories",
                        "/srv/lent",
                        "qbash.runs.max-children",
                        "9"));
    }

    /** It listens where the gateway would, for {@link FakeGateway}. */
    @Override
    public Map<String, String> start() {
        Map<String, String> settings = super.start();
        settings.put(
                "quarkus.http.test-port",
                Integer.toString(
                        URI.create(settings.get("qbash.services.urls.gateway")).getPort()));
        settings.put("qbash.mcp-registry.url", "http://127.0.0.1:%d/".formatted(Ports.anyFree()));
        return settings;
    }
}
