package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import qbash.contracts.json.Json;
import qbash.testing.mcp.McpServer;

/** One member moves more data at once than a heap holds. A service that ran out would end, and be another process. */
@Tag("local")
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // it only ends a hang
class LargeDataTest {
    /** Its quotation marks double at each level of JSON, and its apostrophe makes Java keep it in UTF-16. */
    private static final String DOCUMENT = "’" + "\"quoted\" ".repeat(4_700_000 / 9);

    private static final String CALL = """
            {"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {"name": "%s", "arguments": %s}}""";
    private static final String LARGE = "{\"name\": \"large\", \"max_chars\": 5000000}";

    private static McpServer greedy;
    private static McpServer other;

    private final Installation qbash = SharedInstallation.get();
    private final List<Long> services = qbash.servicePids();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @BeforeAll
    static void storeALargeDocument() {
        Workspace team = Workspace.create();
        team.apply("""
                {"folders": [{"name": "Large"}],
                 "tasks": [{"name": "count", "inputs": [{"name": "items", "type": "list"}],
                            "script": "import qbash; qbash.output(len(qbash.inputs['items']))"}],
                 "servers": [{"name": "Large", "slug": "large-data", "access": "organization", "wait_seconds": 300,
                              "sources": [{"folder": "Large"}, {"task": "count"}]}]}
                """);
        other = team.at("/mcp/execution/large-data");
        greedy = team.member(UUID.randomUUID() + "@example.com").at("/mcp/execution/large-data");
        greedy.call("memories_create", Map.of("name", "large", "content", DOCUMENT))
                .text();
    }

    @AfterEach
    void noServiceHasEnded() {
        http.shutdownNow();
        assertThat(qbash.servicePids()).isEqualTo(services);
    }

    @Test
    void batchesOfLargeReadsAreAnsweredWhole() {
        String batch = IntStream.range(0, 20)
                .mapToObj(id -> CALL.formatted(id, "memories_get", LARGE))
                .collect(joining(",", "[", "]"));

        List<CompletableFuture<List<Integer>>> replies = Stream.generate(
                        () -> http.sendAsync(post(batch), HttpResponse.BodyHandlers.ofInputStream())
                                .thenApplyAsync(reply -> lengthsOfResults(reply.body()), Thread::startVirtualThread))
                .limit(2)
                .toList();

        anotherMemberIsServed();
        assertThat(replies)
                .allSatisfy(lengths ->
                        assertThat(lengths.join()).hasSize(20).allMatch(length -> length > DOCUMENT.length()));
    }

    @Test
    void largeArgumentsTakeTurnsOrAreRefused() {
        String items = "{\"key\":\"a small value\",\"n\":12},".repeat((9 << 20) / 31);
        HttpRequest call = post(CALL.formatted(1, "memories_get", "{\"name\": [" + items + "{}]}"));

        List<CompletableFuture<HttpResponse<String>>> replies = Stream.generate(
                        () -> http.sendAsync(call, HttpResponse.BodyHandlers.ofString()))
                .limit(32)
                .toList();

        anotherMemberIsServed();
        assertThat(replies.stream().map(CompletableFuture::join))
                .anyMatch(reply -> reply.statusCode() == 200)
                .allSatisfy(reply -> assertThat(reply.statusCode() + " " + reply.body())
                        .containsPattern("^200 .*are not valid|^429 .*too_much_in_progress"));
    }

    @Test
    void answersThatAreNeverReadUseUpOnlyTheirCallersShare() throws IOException {
        URI address = URI.create(greedy.url());
        String call = CALL.formatted(1, "memories_get", LARGE);
        List<Socket> idle = new ArrayList<>();
        try {
            for (int count = 0; count < 100; count++) {
                Socket socket = new Socket(address.getHost(), address.getPort());
                idle.add(socket);
                socket.getOutputStream()
                        .write(
                                "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                                        .formatted(
                                                address.getPath(),
                                                address.getAuthority(),
                                                greedy.token(),
                                                call.length(),
                                                call)
                                        .getBytes(UTF_8));
            }
            List<String> beginnings = new ArrayList<>();
            for (Socket socket : idle) {
                beginnings.add(beginningOfReply(socket));
            }

            assertThat(beginnings).anyMatch(reply -> reply.contains("You have too many"));
            assertThat(other.call("memories_get", Map.of("name", "large", "max_chars", 5_000_000))
                            .text()
                            .length())
                    .isGreaterThan(DOCUMENT.length());
            anotherMemberIsServed();
        } finally {
            for (Socket socket : idle) {
                socket.close();
            }
        }
    }

    @Test
    void uploadsThatStallHoldUpNobodyElse() throws IOException {
        URI address = URI.create(greedy.url());
        try (Socket stalled = new Socket(address.getHost(), address.getPort())) {
            stalled.getOutputStream()
                    .write("POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n{"
                            .formatted(address.getPath(), address.getAuthority(), greedy.token(), 10 << 20)
                            .getBytes(UTF_8));

            for (McpServer member : List.of(other, greedy)) {
                assertThat(member.call("count", Map.of("items", List.of("x".repeat(1 << 20))))
                                .text())
                        .isEqualTo("1");
            }
        }
    }

    private static String beginningOfReply(Socket socket) {
        try {
            byte[] first = new byte[1024];
            return new String(first, 0, Math.max(0, socket.getInputStream().read(first)), UTF_8);
        } catch (IOException hungUpOn) {
            return "";
        }
    }

    private static void anotherMemberIsServed() {
        assertThat(other.call("count", Map.of("items", List.of(1, 2))).text()).isEqualTo("2");
    }

    private static List<Integer> lengthsOfResults(InputStream batch) {
        List<Integer> lengths = new ArrayList<>();
        try (JsonParser responses = Json.MAPPER.createParser(batch)) {
            assertThat(responses.nextToken()).isEqualTo(JsonToken.START_ARRAY);
            while (responses.nextToken() == JsonToken.START_OBJECT) {
                JsonNode response = new ObjectMapper().readTree(responses);
                lengths.add(response.at("/result/content/0/text").asText().length());
            }
            assertThat(responses.currentToken()).isEqualTo(JsonToken.END_ARRAY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lengths;
    }

    private static HttpRequest post(String body) {
        return HttpRequest.newBuilder(URI.create(greedy.url()))
                .headers("Authorization", "Bearer " + greedy.token(), "Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body.getBytes(UTF_8)))
                .build();
    }
}
