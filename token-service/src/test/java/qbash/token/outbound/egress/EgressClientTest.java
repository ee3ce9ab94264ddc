package qbash.token.outbound.egress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioChannelOption;
import io.smallrye.common.net.CidrAddress;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.net.impl.ConnectionBase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.net.ExtendedSocketOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.text.Urls;
import qbash.runtime.concurrent.Blocking;
import qbash.testing.LocalTls;
import qbash.testing.MockUpstream;

/** The guard at work, against mocks on loopback. */
class EgressClientTest {

    record Settings(
            Optional<List<CidrAddress>> allowedRanges, Optional<Set<Integer>> refusedLoopbackPorts, boolean proxyGuards)
            implements EgressSettings {}

    private static final OutboundNetwork DIRECT = OutboundNetwork.from(Map.of());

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
    void aCertificateIsCheckedAgainstTheNameThoughWeConnectToAnAddress() throws Exception {
        try (MockUpstream upstream = new MockUpstream(LocalTls.server())) {
            URI byName = URI.create("https://localhost:" + upstream.port() + "/mcp");
            URI byAddress = URI.create("https://127.0.0.1:" + upstream.port() + "/mcp");
            assertThatThrownBy(() -> status(outbound("127.0.0.1/32"), byName)).hasMessageContaining("certificate");

            EgressClient trusting = new EgressClient(
                    vertx,
                    new Settings(Optional.of(AddressRules.ranges("127.0.0.1/32")), Optional.empty(), false),
                    new OutboundNetwork(DIRECT.proxies(), Optional.of(LocalTls.CERTIFICATE)));
            assertThat(status(trusting, byName)).isEqualTo(404);
            assertThatThrownBy(() -> status(trusting, byAddress)).hasMessageContaining("certificate");
        }
    }

    @Test
    void aContainersNameIsReachedAtItsPortAndGuardedLikeAnyOther() throws IOException {
        try (MockUpstream upstream = new MockUpstream()) {
            URI url =
                    Urls.parse("http://team_wiki_1:" + upstream.port() + "/mcp").orElseThrow();
            Map<String, List<InetAddress>> names = Map.of("team_wiki_1", List.of(InetAddress.ofLiteral("127.0.0.1")));
            Settings allowing = new Settings(Optional.of(AddressRules.ranges("127.0.0.1/32")), Optional.empty(), false);
            Settings refusing = new Settings(Optional.empty(), Optional.empty(), false);

            assertThat(status(new EgressClient(vertx, allowing, DIRECT, names::get), url))
                    .isEqualTo(404);
            assertThatThrownBy(() -> status(new EgressClient(vertx, refusing, DIRECT, names::get), url))
                    .hasMessageContainingAll("team_wiki_1", "private address");
        }
    }

    @Test
    void aStreamsConnectionIsProbedAfterAMinuteOfSilence() throws IOException {
        try (MockUpstream upstream = new MockUpstream()) {
            ChannelConfig socket = Blocking.await(outbound("127.0.0.1/32")
                    .openStream(HttpMethod.POST, URI.create("http://127.0.0.1:" + upstream.port() + "/mcp"))
                    .map(request ->
                            ((ConnectionBase) request.connection()).channel().config()));

            assertThat(socket.getOption(ChannelOption.SO_KEEPALIVE)).isTrue();
            assertThat(socket.getOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE)))
                    .isEqualTo(60);
        }
    }

    @Test
    void aProxyGetsItsPasswordAndTheCheckedAddressAndNothingPrivate() throws IOException {
        List<String> seen = new CopyOnWriteArrayList<>();
        HttpServer proxy = Blocking.await(vertx.createHttpServer()
                .requestHandler(request -> {
                    seen.add(String.join(
                            " ", request.method().name(), request.uri(), request.getHeader("Proxy-Authorization")));
                    request.response().setStatusCode(403).end();
                })
                .listen(0, "127.0.0.1"));
        String address = "http://ann:pass@127.0.0.1:" + proxy.actualPort();
        EgressClient client = new EgressClient(
                vertx,
                new Settings(Optional.of(AddressRules.ranges("192.0.2.0/24")), Optional.empty(), false),
                OutboundNetwork.from(Map.of("HTTP_PROXY", address, "HTTPS_PROXY", address)),
                name -> List.of(InetAddress.ofLiteral(name.equals("api.test") ? "192.0.2.1" : "198.51.100.1")));

        assertThat(status(client, URI.create("http://api.test/a?b"))).isEqualTo(403);
        assertThatThrownBy(() -> status(client, URI.create("https://api.test/")))
                .hasMessageContaining("the proxy answered HTTP 403");
        assertThatThrownBy(() -> status(client, URI.create("https://wiki.test/")))
                .hasMessageContaining("private address");
        assertThat(seen)
                .containsExactly(
                        "POST http://192.0.2.1/a?b Basic YW5uOnBhc3M=", "CONNECT api.test:443 Basic YW5uOnBhc3M=");
    }

    private EgressClient outbound(String... allowedRanges) {
        return new EgressClient(
                vertx, new Settings(Optional.of(AddressRules.ranges(allowedRanges)), Optional.empty(), false), DIRECT);
    }

    /** The mock answers 404 to a request that has no session. */
    private static int status(EgressClient outbound, URI url) {
        return Blocking.await(outbound.open(HttpMethod.POST, url).compose(request -> request.send("{}")))
                .statusCode();
    }
}
