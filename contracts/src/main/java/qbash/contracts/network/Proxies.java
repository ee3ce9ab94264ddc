package qbash.contracts.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.Urls;

/** What {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} say. Loopback is always reached directly. */
public final class Proxies {

    private static final Pattern WITH_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d{1,5})");

    public record Proxy(
            String host,
            int port,
            @Nullable String user,
            @Nullable String password) {

        /** The value of the header {@code Proxy-Authorization}. */
        public Optional<String> authorization() {
            return Optional.ofNullable(user)
                    .map(name ->
                            "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8)));
        }

        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    private final Optional<String> secure;
    private final Optional<String> plain;
    private final List<String> exceptions;

    public Proxies(Map<String, String> environment) {
        this.secure = variable(environment, "HTTPS_PROXY");
        this.plain = variable(environment, "HTTP_PROXY");
        this.exceptions = variable(environment, "NO_PROXY").stream()
                .flatMap(Pattern.compile("[,\\s]+")::splitAsStream)
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The name in lower case wins, as it does for curl. */
    private static Optional<String> variable(Map<String, String> environment, String name) {
        return Stream.of(name.toLowerCase(Locale.ROOT), name)
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    private static Proxy parse(String name, String value) {
        String authority = value.replaceFirst("(?i)^http://", "");
        int at = authority.lastIndexOf('@');
        URI address = Urls.parse("http://" + authority.substring(at + 1))
                .filter(url -> !authority.contains("://") && url.getRawPath().length() <= 1)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.UPSTREAM_FAILED,
                        name + " must be an address such as http://proxy.example.com:3128."));
        if (at < 0) {
            return new Proxy(Urls.host(address), Urls.port(address), null, null);
        }
        String[] login = authority.substring(0, at).split(":", 2);
        return new Proxy(
                Urls.host(address), Urls.port(address), decode(login[0]), login.length > 1 ? decode(login[1]) : "");
    }

    /** A plus sign, and a percent sign that begins no escape, stand for themselves. */
    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** A value that makes no sense fails only the requests that need it. */
    public Optional<Proxy> forUrl(URI url) {
        return (Urls.isSecure(url) ? secure : plain)
                .filter(_ -> {
                    String host = Urls.host(url).toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
                    return !host.equals("localhost")
                            && literal(host)
                                    .filter(InetAddress::isLoopbackAddress)
                                    .isEmpty()
                            && exceptions.stream().noneMatch(entry -> covers(entry, host, Urls.port(url)));
                })
                .map(value -> parse(Urls.isSecure(url) ? "HTTPS_PROXY" : "HTTP_PROXY", value));
    }

    private static boolean covers(String entry, String host, int port) {
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches()) {
            return Integer.parseInt(withPort.group(2)) == port && covers(withPort.group(1), host, port);
        }
        String domain = entry.replaceAll("^\\*?\\.|\\.$", "");
        return entry.equals("*")
                || literal(host)
                        .map(address -> inRange(entry, address.getAddress()))
                        .orElseGet(() -> host.equals(domain) || host.endsWith("." + domain));
    }

    private static boolean inRange(String range, byte[] address) {
        String[] parts = range.split("/(?=\\d{1,3}$)", 2);
        int freeBits = parts.length > 1 ? address.length * Byte.SIZE - Integer.parseInt(parts[1]) : 0;
        return literal(parts[0])
                .map(InetAddress::getAddress)
                .filter(first -> first.length == address.length)
                .filter(first ->
                        new BigInteger(1, first).xor(new BigInteger(1, address)).bitLength() <= freeBits)
                .isPresent();
    }

    private static Optional<InetAddress> literal(String host) {
        try {
            return Optional.of(InetAddress.ofLiteral(host));
        } catch (IllegalArgumentException aName) {
            return Optional.empty();
        }
    }
}
