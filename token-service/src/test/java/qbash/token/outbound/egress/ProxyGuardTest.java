package qbash.token.outbound.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No test here connects to anything. */
class ProxyGuardTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.example.com  | 8.8.8.8           | false | api.example.com
            https://api.example.com  |                   | false | api.example.com
            http://api.example.com   | 8.8.8.8           | false | 8.8.8.8
            http://api.example.com   | 2600::1           | false | [2600:0:0:0:0:0:0:1]
            http://api.example.com   |                   | true  | api.example.com
            https://wiki.example.com | 10.20.0.7         | false | wiki.example.com
            """)
    void theProxyIsGivenANameOnlyWhereACertificateOrTheProxyGuardsIt(
            URI url, String found, boolean guards, String host) {
        assertThat(hostFor(url, found, guards)).isEqualTo(host);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.example.com          | 8.8.8.8 10.0.0.1 | true  | private address or
            http://169.254.169.254           | 169.254.169.254  | true  | private address or
            https://metadata.google.internal |                  | true  | private address or
            https://wiki                     |                  | true  | private address or
            https://0x7f000001               |                  | true  | private address or
            http://api.example.com           |                  | false | QBASH_OUTBOUND_PROXY_GUARDS
            """)
    void whatMayBePrivateIsRefused(URI url, String found, boolean guards, String reason) {
        assertThatThrownBy(() -> hostFor(url, found, guards)).hasMessageContaining(reason);
    }

    private static String hostFor(URI url, String found, boolean guards) {
        return new ProxyGuard(new AddressRules(AddressRules.ranges("10.20.0.0/16"), Set.of()), guards)
                .hostFor(
                        url,
                        found == null
                                ? List.of()
                                : Stream.of(found.split(" ", -1))
                                        .map(InetAddress::ofLiteral)
                                        .toList());
    }
}
