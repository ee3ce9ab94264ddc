package qbash.registry;

import java.util.Map;
import java.util.Set;
import qbash.deploy.Part;
import qbash.testing.LocalServers;

public class RegistryServers extends LocalServers {
    public RegistryServers() {
        super(
                Part.REGISTRY,
                Set.of(Part.POSTGRES, Part.REDIS, Part.KAFKA, Part.TOKEN),
                Map.of("qbash.runs.lease-period", "1h", "qbash.servers.max-tools", "20"));
    }
}
