package qbash.token.outbound.egress;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelException;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.handler.proxy.ProxyConnectException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.core.net.TrustOptions;
import io.vertx.core.net.impl.ConnectionBase;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import jdk.net.ExtendedSocketOptions;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import qbash.contracts.Release;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.network.Proxies;
import qbash.contracts.text.Urls;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.transport.EventLoopHttpClients;

/**
 * The only way out of the platform. It resolves the host itself and connects to an address that it has checked, so a
 * name cannot point somewhere else in between. Through a proxy, {@link ProxyGuard} sees to that. It follows no
 * redirects: each comes back here as a request of its own.
 */
@Singleton
public class EgressClient {
    private static final Logger LOG = Logger.getLogger(EgressClient.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration DNS_CACHE = Duration.ofSeconds(10);
    private static final int CONNECTIONS_PER_UPSTREAM_AND_LOOP = 1024;
    private static final int MAX_HEADER_BYTES = 24 * 1024;
    private static final int CHUNK_BYTES = 64 * 1024;
    private static final int PROBE_SECONDS = 60;
    private static final Pattern PROXY_STATUS = Pattern.compile("status: (\\d{3})");

    /** Below the 5 s after which Node and uvicorn hang up, so that no write is sent into a closing connection. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    private final Vertx vertx;
    private final EventLoopHttpClients calls;
    private final EventLoopHttpClients streams;
    private final EventLoopHttpClients brokered;
    private final AddressRules rules;
    private final OutboundNetwork network;
    private final ProxyGuard proxyGuard;
    private final SSLContext tls;

    private final AsyncLoadingCache<String, List<InetAddress>> addresses;

    @Inject
    EgressClient(Vertx vertx, EgressSettings settings, OutboundNetwork network) {
        this(vertx, settings, network, EgressClient::resolve);
    }

    EgressClient(
            Vertx vertx,
            EgressSettings settings,
            OutboundNetwork network,
            Function<String, List<InetAddress>> resolver) {
        this.addresses = Caffeine.newBuilder()
                .expireAfterWrite(DNS_CACHE)
                .executor(Thread::startVirtualThread)
                .buildAsync(resolver::apply);
        this.vertx = vertx;
        this.rules = new AddressRules(
                settings.allowedRanges().orElse(List.of()),
                settings.refusedLoopbackPorts().orElse(Set.of()));
        HttpClientOptions options = new HttpClientOptions()
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setMaxChunkSize(CHUNK_BYTES);
        this.network = network;
        this.proxyGuard = new ProxyGuard(rules, settings.proxyGuards());
        this.tls = network.tls();
        options.setTrustOptions(TrustOptions.wrap(network.trust()));
        PoolOptions pool = new PoolOptions().setHttp1MaxSize(CONNECTIONS_PER_UPSTREAM_AND_LOOP);
        this.calls = new EventLoopHttpClients(vertx, options, pool);
        this.brokered = new EventLoopHttpClients(vertx, new HttpClientOptions(options).setTcpKeepAlive(true), pool);
        this.streams = new EventLoopHttpClients(vertx, new HttpClientOptions(options).setTcpKeepAlive(true), pool);
    }

    /** Gives a connected request of which nothing has been sent. A failure's message names the host, never the URL. */
    public Future<HttpClientRequest> open(HttpMethod method, URI url) {
        return open(calls, method, url);
    }

    /** For a stream that stays open. These have a pool of their own, so they never keep a call waiting. */
    public Future<HttpClientRequest> openStream(HttpMethod method, URI url) {
        return open(streams, method, url).map(EgressClient::probingWhileSilent);
    }

    /**
     * A NAT forgets a silent connection within minutes, and the system's first probe comes after two hours. Vert.x's own
     * option for this needs a native transport.
     */
    private static HttpClientRequest probingWhileSilent(HttpClientRequest request) {
        ChannelConfig socket = ((ConnectionBase) request.connection()).channel().config();
        try {
            socket.setOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE), PROBE_SECONDS);
            socket.setOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL), PROBE_SECONDS);
        } catch (ChannelException closed) {
            LOG.debug("A connection closed before its request, which will fail by itself", closed);
        }
        return request;
    }

    /** For a task's own request, whose answer it may leave unread. These have a pool of their own too. */
    public Future<HttpClientRequest> openBrokered(HttpMethod method, URI url) {
        return open(brokered, method, url);
    }

    private Future<HttpClientRequest> open(EventLoopHttpClients http, HttpMethod method, URI url) {
        int port = Urls.port(url);
        RequestOptions options = new RequestOptions()
                .setMethod(method)
                .setSsl(Urls.isSecure(url))
                .setHost(Urls.host(url))
                .setPort(port)
                .setURI((url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()))
                .putHeader("User-Agent", "qbash/" + Release.VERSION)
                .setConnectTimeout(CONNECT_TIMEOUT.toMillis());
        return http.onEventLoop(lookUp(Urls.host(url))
                .compose(found -> network.proxies()
                        .forUrl(url)
                        .filter(_ -> found.stream().noneMatch(InetAddress::isLoopbackAddress))
                        .map(proxy -> connectThrough(proxy, http, options, proxyGuard.hostFor(url, found)))
                        .orElseGet(() -> connect(
                                http,
                                options,
                                allowed(found, Urls.host(url), port).iterator()))));
    }

    private Future<List<InetAddress>> lookUp(String host) {
        return Future.fromCompletionStage(addresses.get(host), vertx.getOrCreateContext());
    }

    /** For a protocol other than HTTP, which must connect to one of these and not look the name up again. */
    public Future<List<InetAddress>> addresses(String host, int port) {
        return lookUp(host).map(found -> allowed(found, host, port));
    }

    /** For a task's connection in a protocol that we do not know. It blocks. */
    public Socket openSocket(String host, int port, boolean tls) {
        for (InetAddress address : Blocking.await(addresses(host, port))) {
            try {
                return dial(new InetSocketAddress(address, port), tls ? host : null);
            } catch (IOException failure) {
                LOG.debug("A host's address cannot be reached", failure);
            }
        }
        throw new QbashException(
                ErrorCode.UPSTREAM_FAILED,
                "%s:%d cannot be reached%s."
                        .formatted(host, port, tls ? ", or has no certificate that qbash trusts" : ""));
    }

    private Socket dial(InetSocketAddress address, @Nullable String tlsName) throws IOException {
        Socket plain = new Socket(Proxy.NO_PROXY);
        try {
            plain.setTcpNoDelay(true);
            plain.setKeepAlive(true);
            plain.connect(address, (int) CONNECT_TIMEOUT.toMillis());
            return tlsName == null ? plain : encrypt(plain, tlsName);
        } catch (IOException failure) {
            plain.close();
            throw failure;
        }
    }

    private Socket encrypt(Socket plain, String host) throws IOException {

        SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.setSoTimeout((int) CONNECT_TIMEOUT.toMillis());
        socket.startHandshake();
        socket.setSoTimeout(0);
        return socket;
    }

    private static List<InetAddress> resolve(String host) {
        try {
            return List.of(InetAddress.getAllByName(host));
        } catch (UnknownHostException e) {
            return List.of();
        }
    }

    private List<InetAddress> allowed(List<InetAddress> found, String host, int port) {
        if (found.isEmpty()) {
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED, "The host %s is unknown. Check the URL.".formatted(host));
        }
        List<InetAddress> allowed =
                found.stream().filter(address -> rules.allows(address, port)).toList();
        if (allowed.isEmpty()) {
            throw AddressRules.refusal(host, port);
        }
        return allowed;
    }

    private Future<HttpClientRequest> connect(
            EventLoopHttpClients http, RequestOptions options, Iterator<InetAddress> candidates) {
        SocketAddress server = SocketAddress.inetSocketAddress(
                options.getPort(), candidates.next().getHostAddress());
        return http.request(new RequestOptions(options).setServer(server)).recover(failure -> {
            if (candidates.hasNext()) {
                return connect(http, options, candidates);
            }
            throw unreachable(options, failure);
        });
    }

    private static Future<HttpClientRequest> connectThrough(
            Proxies.Proxy proxy, EventLoopHttpClients http, RequestOptions options, String host) {
        options.setProxyOptions(new ProxyOptions()
                .setHost(proxy.host())
                .setPort(proxy.port())
                .setUsername(proxy.user())
                .setPassword(proxy.password()));
        if (!options.isSsl()) {
            options.setURI(
                    "http://" + host + (options.getPort() == 80 ? "" : ":" + options.getPort()) + options.getURI());
        }
        return http.request(options).recover(failure -> Future.failedFuture(unreachable(options, failure)));
    }

    private static QbashException unreachable(RequestOptions options, Throwable failure) {
        Matcher status = PROXY_STATUS.matcher(String.valueOf(failure.getMessage()));
        String reason = switch (failure) {
            case SSLException _ -> "has no certificate that qbash trusts for that name, or does not speak TLS";
            case TimeoutException _ -> "did not accept a connection in time";
            case ProxyConnectException _
            when status.find() -> "cannot be reached: the proxy answered HTTP " + status.group(1);
            default -> options.getProxyOptions() == null ? "cannot be reached" : "cannot be reached through the proxy";
        };
        return new QbashException(
                ErrorCode.UPSTREAM_FAILED,
                "%s:%d %s. Check that it is up, and the URL.".formatted(options.getHost(), options.getPort(), reason));
    }
}
