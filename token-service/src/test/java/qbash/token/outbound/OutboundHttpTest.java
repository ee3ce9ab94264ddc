package qbash.token.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.smallrye.common.net.CidrAddress;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.common.internal.Blocking;
import qbash.testing.MockUpstream;

/** The guard at work, against mocks on loopback. */
class OutboundHttpTest {
    private static final String PASSWORD = "for-a-test";

    record Settings(Optional<List<CidrAddress>> allowedRanges, Optional<Set<Integer>> refusedLoopbackPorts)
            implements OutboundSettings {}

    private final Vertx vertx = Vertx.vertx();

    @AfterEach
    void close() {
        Blocking.await(vertx.close());
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"})
    void loopbackIsRefusedByAnyNameUntilItIsAllowed(String host) throws IOException {
        try (MockUpstream upstream = new MockUpstream()) {
            URI url = URI.create("http://" + host + ":" + upstream.port() + "/mcp");

            assertThatThrownBy(() -> status(outbound(), url)).hasMessageContaining("private address");
            assertThat(status(outbound("127.0.0.1/32"), url)).isEqualTo(404);
        }
    }

    @Test
    void aCertificateIsCheckedAgainstTheNameThoughWeConnectToAnAddress(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("localhost.p12");
        try (MockUpstream upstream = new MockUpstream(serverForLocalhost(keys))) {
            URI byName = URI.create("https://localhost:" + upstream.port() + "/mcp");
            URI byAddress = URI.create("https://127.0.0.1:" + upstream.port() + "/mcp");
            assertThatThrownBy(() -> status(outbound("127.0.0.1/32"), byName)).hasMessageContaining("certificate");

            Properties original = (Properties) System.getProperties().clone();
            System.setProperty("javax.net.ssl.trustStore", keys.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
            try {
                assertThat(status(outbound("127.0.0.1/32"), byName)).isEqualTo(404);
                assertThatThrownBy(() -> status(outbound("127.0.0.1/32"), byAddress))
                        .hasMessageContaining("certificate");
            } finally {
                System.setProperties(original);
            }
        }
    }

    private static HttpsServer serverForLocalhost(Path keys) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process generate = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "SAN=dns:localhost",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(generate.waitFor()).isZero();
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }

    private OutboundHttp outbound(String... allowedRanges) {
        return new OutboundHttp(vertx, new Settings(Optional.of(AddressRules.ranges(allowedRanges)), Optional.empty()));
    }

    /** The mock answers 404 to a request that has no session. */
    private static int status(OutboundHttp outbound, URI url) {
        return Blocking.await(outbound.open(HttpMethod.POST, url).compose(request -> request.send("{}")))
                .statusCode();
    }
}
