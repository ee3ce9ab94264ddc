package qbash.token.outbound.egress;

import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.Urls;

/**
 * A proxy looks a name up for itself, and may get another address than we did. With TLS that does no harm, since a
 * private server has no certificate for a stranger's name. Without TLS, the proxy is given the address that we checked.
 */
record ProxyGuard(AddressRules rules, boolean proxyGuards) {

    /** Not a number in some notation, and not a name that only a private network can have. */
    private static final Pattern PUBLIC_NAME =
            Pattern.compile("(?i).+\\.(?!(internal|local|localhost|localdomain|arpa)\\.?$)[a-z][^.]*\\.?");

    /**
     * The host to ask the proxy for.
     *
     * @param found the host's addresses, which are none on a network that does not resolve outside names
     */
    String hostFor(URI url, List<InetAddress> found) {
        String host = Urls.host(url);
        int port = Urls.port(url);
        if (!found.stream().allMatch(address -> rules.allows(address, port))
                || (found.isEmpty() && !PUBLIC_NAME.matcher(host).matches())) {
            throw AddressRules.refusal(host, port);
        }
        if (Urls.isSecure(url) || proxyGuards) {
            return host;
        }
        if (found.isEmpty()) {
            throw new QbashException(
                    ErrorCode.ADDRESS_REFUSED,
                    ("qbash cannot look up %s, so it cannot tell whether the proxy would reach a private address. Use https. "
                                    + "If the proxy refuses private addresses itself, an operator can set QBASH_OUTBOUND_PROXY_GUARDS.")
                            .formatted(host));
        }
        String address = found.getFirst().getHostAddress();
        return address.contains(":") ? "[" + address + "]" : address;
    }
}
