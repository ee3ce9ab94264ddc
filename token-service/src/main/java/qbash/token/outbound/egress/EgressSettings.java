package qbash.token.outbound.egress;

import io.smallrye.common.net.CidrAddress;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@ConfigMapping(prefix = "qbash.outbound")
interface EgressSettings {
    /** Private, loopback or link-local ranges that connectors may reach all the same. */
    Optional<List<CidrAddress>> allowedRanges();

    /** Ports on loopback that stay closed even where it is allowed: the platform's own. */
    Optional<Set<Integer>> refusedLoopbackPorts();

    /** Set this if your proxy refuses private addresses itself. It is then given the host's name for plain HTTP too. */
    @WithDefault("false")
    boolean proxyGuards();
}
