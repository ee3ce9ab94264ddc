package qbash.registry;

import java.util.Map;
import qbash.deploy.Part;
import qbash.testing.LocalServers;

public class RegistryServers extends LocalServers {
    public RegistryServers() {
        super(Part.REGISTRY, Part.SERVERS, Map.of("qbash.runs.lease-period", "1h", "qbash.servers.max-tools", "20"));
    }
}
