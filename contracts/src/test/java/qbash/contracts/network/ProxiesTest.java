package qbash.contracts.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxiesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other.example                | https://api.example.com/       | true
            example.com                  | https://api.example.com/       | false
            .example.com                 | https://example.com./          | false
            'a.test, *.EXAMPLE.com'      | https://API.example.com/       | false
            ample.com                    | https://example.com/           | true
            example.com:8443             | https://example.com:8443/      | false
            example.com:8443             | https://example.com/           | true
            10.0.0.0/8                   | https://10.2.3.4/              | false
            10.0.0.0/8                   | https://11.2.3.4/              | true
            3.4                          | https://11.2.3.4/              | true
            fd00::/8                     | https://[fd00::1]/             | false
            '[fd00::1]:443'              | https://[fd00:0::1]/           | false
            *                            | https://example.com/           | false
            other.example                | https://localhost:8080/        | false
            other.example                | https://[::1]/                 | false
            other.example                | http://example.com/            | false
            """)
    void aUrlTakesTheProxyOfItsSchemeUnlessItIsExcepted(String exceptions, URI url, boolean proxied) {
        Proxies proxies = new Proxies(Map.of("HTTPS_PROXY", "http://proxy.test:3128", "no_proxy", exceptions));

        assertThat(proxies.forUrl(url).isPresent()).isEqualTo(proxied);
    }

    @Test
    void anAddressIsReadAsPeopleTypeIt() {
        Proxies proxies = new Proxies(Map.of(
                "https_proxy",
                " proxy.test:3128/ ",
                "HTTPS_PROXY",
                "http://unused.test",
                "HTTP_PROXY",
                "HTTP://CORP%5Cann:p@ss+50%@proxy.test"));

        assertThat(proxies.forUrl(URI.create("https://example.com")))
                .contains(new Proxies.Proxy("proxy.test", 3128, null, null));
        assertThat(proxies.forUrl(URI.create("http://example.com")))
                .contains(new Proxies.Proxy("proxy.test", 80, "CORP\\ann", "p@ss+50%"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5://ann:secret@proxy.test:1080", "https://proxy.test", "http://ann:secret@"})
    void anyOtherIsRefusedWithoutItsPassword(String address) {
        assertThatThrownBy(() -> new Proxies(Map.of("HTTPS_PROXY", address)).forUrl(URI.create("https://example.com")))
                .hasMessage("HTTPS_PROXY must be an address such as http://proxy.example.com:3128.");
    }
}
