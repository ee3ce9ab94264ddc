package qbash.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Takes the shared installation's spans, as OTLP over HTTP. The numbers are those of the fields in OTLP's messages. */
final class Collector {
    /** {@code raw} is all of it as it was sent, to be searched for what must not be there. */
    record Span(String service, String name, String traceId, String id, String parentId, String raw) {}

    private static final Queue<Span> SPANS = new ConcurrentLinkedQueue<>();

    static final String URL = listen();

    private Collector() {}

    static List<Span> spans() {
        return List.copyOf(SPANS);
    }

    static List<Span> trace(String id) {
        return SPANS.stream().filter(span -> span.traceId().equals(id)).toList();
    }

    private static String listen() {
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
            server.createContext("/v1/traces", http -> {
                try (http) {
                    fields(ByteString.readFrom(http.getRequestBody()), 1).forEach(Collector::keep);
                    http.sendResponseHeaders(200, -1);
                }
            });
            server.start();
            return "http://127.0.0.1:" + server.getAddress().getPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void keep(ByteString ofOneService) {
        String service = fields(field(ofOneService, 1), 1)
                .filter(attribute -> field(attribute, 1).toStringUtf8().equals("service.name"))
                .map(attribute -> field(field(attribute, 2), 1).toStringUtf8())
                .findFirst()
                .orElseThrow();
        fields(ofOneService, 2)
                .flatMap(scope -> fields(scope, 2))
                .forEach(span -> SPANS.add(new Span(
                        service,
                        field(span, 5).toStringUtf8(),
                        hex(span, 1),
                        hex(span, 2),
                        hex(span, 4),
                        span.toString(ISO_8859_1))));
    }

    private static String hex(ByteString message, int number) {
        return HexFormat.of().formatHex(field(message, number).toByteArray());
    }

    private static ByteString field(ByteString message, int number) {
        return fields(message, number).findFirst().orElse(ByteString.EMPTY);
    }

    private static Stream<ByteString> fields(ByteString message, int number) {
        try {
            return UnknownFieldSet.parseFrom(message).getField(number).getLengthDelimitedList().stream();
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
