package qbash.gateway.signin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            198.51.100.1                  | 0 | 192.0.2.1
            203.0.113.9, 198.51.100.1     | 1 | 198.51.100.1
            198.51.100.1:4711, 10.0.0.1   | 2 | 198.51.100.1
            198.51.100.1                  | 5 | 198.51.100.1
            [2001:db8:0:1::beef]:443      | 1 | 2001:db8:0:1::1
            """)
    void onlyOurOwnProxiesAreBelieved(String forwardedFor, int proxies, String sameAs) {
        assertThat(ClientAddresses.of("192.0.2.1", List.of(forwardedFor), proxies))
                .isEqualTo(ClientAddresses.of(sameAs, List.of(), 0))
                .isNotEqualTo(ClientAddresses.of("203.0.113.9", List.of(), 0));
    }
}
