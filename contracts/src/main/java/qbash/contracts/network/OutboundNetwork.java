package qbash.contracts.network;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * How the outside is reached from here.
 *
 * @param authorities the operator's certificate authorities, in PEM
 */
public record OutboundNetwork(Proxies proxies, Optional<Path> authorities) {

    static {
        // Otherwise the JDK's client keeps a password from the proxy, and no tunnel opens.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
    }

    /** For a program that is not a service. */
    public static OutboundNetwork from(Map<String, String> environment) {
        return new OutboundNetwork(
                new Proxies(environment),
                Optional.ofNullable(environment.get("QBASH_OUTBOUND_TRUSTED_CERTIFICATES"))
                        .filter(file -> !file.isEmpty())
                        .map(Path::of));
    }

    public X509TrustManager trust() {
        return TrustedCertificates.including(authorities);
    }

    public SSLContext tls() {
        try {
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {trust()}, null);
            return tls;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For an address that the operator chose, so no guard applies. Begin its requests with {@link #request}. */
    public HttpClient.Builder client() {
        HttpClient.Builder client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(10))
                .proxy(new Selector(proxies));
        return authorities.isPresent() ? client.sslContext(tls()) : client;
    }

    public HttpRequest.Builder request(URI url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url);
        proxies.forUrl(url)
                .flatMap(Proxies.Proxy::authorization)
                .ifPresent(login -> request.header("Proxy-Authorization", login));
        return request;
    }

    private static final class Selector extends ProxySelector {

        private final Proxies proxies;

        Selector(Proxies proxies) {
            this.proxies = proxies;
        }

        @Override
        public List<Proxy> select(URI url) {
            return List.of(proxies.forUrl(url)
                    .map(proxy ->
                            new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())))
                    .orElse(Proxy.NO_PROXY));
        }

        @Override
        public void connectFailed(URI url, SocketAddress proxy, IOException failure) {}
    }
}
