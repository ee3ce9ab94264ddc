package qbash.gateway.signin;

import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Where a request came from, for throttling. */
final class ClientAddresses {
    private ClientAddresses() {}

    /** Each of our proxies adds its peer to the end of {@code X-Forwarded-For}. What stands before those is the client's own claim. */
    static String of(String peer, List<String> forwardedFor, int trustedProxies) {
        List<String> hops = Stream.concat(
                        forwardedFor.stream().flatMap(header -> Stream.of(header.split(",", -1))), Stream.of(peer))
                .toList();
        String address = hops.get(Math.max(0, hops.size() - 1 - trustedProxies))
                .strip()
                .replaceFirst("^(\\[.*]|[\\d.]+):\\d+$", "$1");
        try {
            // One IPv6 subscriber has a whole /64.
            byte[] bytes = InetAddress.ofLiteral(address).getAddress();
            return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 8));
        } catch (IllegalArgumentException notAnAddress) {
            return "unknown";
        }
    }
}
