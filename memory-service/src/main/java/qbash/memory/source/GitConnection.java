package qbash.memory.source;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.eclipse.jgit.transport.http.JDKHttpConnectionFactory;
import org.jspecify.annotations.Nullable;
import qbash.contracts.text.Urls;

/** Gives JGit's requests to a {@link SourceClient}, so that they pass the guard and get the account's credential. */
final class GitConnection extends HttpURLConnection {
    private static final Set<String> FORWARDED_HEADERS =
            Set.of("Accept", "Content-Type", "Content-Encoding", "Git-Protocol");

    private final SourceClient client;
    private final UnaryOperator<InputStream> meter;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private SourceClient.@Nullable Reply reply;

    private GitConnection(URL url, SourceClient client, UnaryOperator<InputStream> meter) {
        super(url);
        this.client = client;
        this.meter = meter;
    }

    /** Every answer is read through {@code meter}. */
    static HttpConnectionFactory factory(SourceClient client, UnaryOperator<InputStream> meter) {
        URLStreamHandler handler = new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) {
                return new GitConnection(url, client, meter);
            }
        };
        return new HttpConnectionFactory() {
            @Override
            public HttpConnection create(URL url) throws IOException {
                return new JDKHttpConnectionFactory().create(URL.of(address(url), handler));
            }

            @Override
            public HttpConnection create(URL url, Proxy unused) throws IOException {
                return create(url);
            }
        };
    }

    private static URI address(URL url) throws IOException {
        return Urls.parse(url.toString())
                .orElseThrow(() -> new IOException("It redirects to what is not an http or https URL"));
    }

    private SourceClient.Reply reply() throws IOException {
        if (reply == null) {
            Map<String, String> headers = FORWARDED_HEADERS.stream()
                    .filter(name -> getRequestProperty(name) != null)
                    .collect(Collectors.toMap(name -> name, this::getRequestProperty));
            reply = client.send(method, address(url), headers, body.size() == 0 ? null : body.toByteArray());
        }
        if (reply.status() == HTTP_UNAUTHORIZED) {
            throw new IOException(
                    "It needs a credential. Give the source an account whose URL the repository is under");
        }
        return reply;
    }

    @Override
    public int getResponseCode() throws IOException {
        return reply().status();
    }

    @Override
    public String getResponseMessage() {
        return "";
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return meter.apply(reply().body());
    }

    @Override
    public OutputStream getOutputStream() {
        return body;
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return reply == null ? Map.of() : reply.head().headers();
    }

    @Override
    public @Nullable String getHeaderField(String name) {
        return reply == null ? null : reply.header(name).orElse(null);
    }

    @Override
    public void connect() {}

    @Override
    public void disconnect() {}

    @Override
    public boolean usingProxy() {
        return false;
    }
}
