package qbash.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.common.credential.Connection;
import qbash.common.credential.ConnectorMessages.CredentialChange;
import qbash.common.credential.ConnectorMessages.Discover;
import qbash.common.credential.ConnectorMessages.Discovery;
import qbash.common.credential.ConnectorMessages.Reveal;
import qbash.common.credential.ConnectorMessages.StoreAccount;
import qbash.common.credential.ConnectorMessages.StoreSecret;
import qbash.common.credential.ConnectorMessages.Stored;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.Json;
import qbash.common.operation.Invocation;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.common.operation.ToolResults;
import qbash.testing.InternalCalls;
import qbash.testing.MockUpstream;

@QuarkusTest
@QuarkusTestResource(TokenServers.class)
class ConnectorsTest {
    private static final MockUpstream.Behaviour FINE = call -> call.result(ToolResults.text("fine"));

    private final UUID organization = UUID.randomUUID();
    private final UUID account = UUID.randomUUID();
    private final UUID secret = UUID.randomUUID();
    private MockUpstream upstream;

    @BeforeEach
    void start() throws IOException {
        upstream = new MockUpstream();
        connect(upstream.url(), Map.of());
    }

    @AfterEach
    void stop() {
        upstream.close();
    }

    @Test
    void toolsOnSeveralPagesAreAllFoundAndOnlyHintedOnesCountAsReads() {
        upstream.tool("read", true, FINE)
                .tool(json("{\"description\": \"no name\"}"), FINE)
                .tool(json("{\"name\": \"bare\"}"), FINE);

        assertThat(discover(upstream.url(), Map.of()).operations())
                .containsExactly(
                        new Operation("read", "The read tool.", json("{\"type\": \"object\"}"), false),
                        new Operation("bare", "", json("{\"type\": \"object\"}"), true));
    }

    @Test
    void aResultInAnEventStreamPassesThroughWhole() {
        JsonNode result = json("""
                {"content": [{"type": "audio", "data": "AA==", "mimeType": "audio/wav"}], "structuredContent": {"n": 1.10, "none": null}, "_meta": {}, "isError": true}
                """);
        String before =
                ": comment\n\nid: 0\ndata:\n\ndata: {\"jsonrpc\": \"2.0\", \"id\": \"p\", \"method\": \"ping\"}\n\n";
        upstream.tool(
                "stream",
                true,
                call -> call.reply(200, "text/event-stream", before + "data: " + call.response(result) + "\r\n\r\n"));

        assertThat(InternalCalls.read(invoke("stream", false), JsonNode.class)).isEqualTo(result);
        eventually(() -> assertThat(upstream.requests())
                .extracting(MockUpstream.Request::message)
                .contains(json("{\"jsonrpc\": \"2.0\", \"id\": \"p\", \"result\": {}}")));
    }

    @Test
    void aForgottenSessionIsOpenedAgain() {
        upstream.tool("write", false, FINE);
        invoke("write", true).statusCode(200);

        upstream.forgetSessions();

        invoke("write", true).statusCode(200);
        assertThat(upstream.callsOf("write")).hasSize(2);
    }

    @Test
    void aToolsOwn404IsNotTakenForAForgottenSession() {
        upstream.tool("write", false, call -> call.reply(404, "text/plain", "No such ticket"));

        invoke("write", true).body("detail", containsString("HTTP 404"));

        assertThat(upstream.callsOf("write")).hasSize(1);
    }

    @Test
    void pastedCredentialsAreHiddenTooButAToolKeepsItsName() {
        upstream.tool(
                "pasted-in-header_list",
                true,
                call -> call.result(ToolResults.text("pasted-in-header pasted%2Bin-url pasted+in-url ordinary-value")));
        String url = upstream.url() + "?mode=ordinary-value&apiKey=pasted%2Bin-url";
        Map<String, String> headers = Map.of("X-Api-Key", "pasted-in-header");
        connect(url, headers);

        assertThat(discover(url, headers).operations())
                .extracting(Operation::name)
                .containsExactly("pasted-in-header_list");
        invoke("pasted-in-header_list", false)
                .body("content[0].text", equalTo("[redacted] [redacted] [redacted] ordinary-value"));
    }

    @Test
    void whenTheReplyIsLostAReadIsSentAgainAndAWriteIsNot() {
        MockUpstream.Behaviour hangUp = _ -> {
            throw new IOException("hanging up");
        };
        upstream.tool("write", false, hangUp).tool("read", true, hangUp);

        invoke("write", true).body("code", equalTo("outcome_unknown"));
        invoke("read", false).body("code", equalTo("upstream_failed"));

        assertThat(upstream.callsOf("write")).hasSize(1);
        assertThat(upstream.callsOf("read")).hasSize(2);
    }

    @Test
    void hugeSilentAndMalformedAnswersAreEachNamed() {
        upstream.tool("huge", true, call -> call.result(ToolResults.text("x".repeat(2 << 20))))
                .tool("silent", true, _ -> Thread.sleep(Duration.ofMinutes(1)))
                .tool("page", true, call -> call.reply(200, "text/html", "<html>"));

        invoke("huge", false).body("detail", containsString("limit of 1 MiB"));
        invoke("silent", false).body("detail", containsString("did not answer in time"));
        invoke("page", false).body("detail", containsString("not an MCP response"));
    }

    @Test
    void secretsAreFilledInEncodedAndKeptOutOfErrors() {
        storeSecret(organization, "KEY", "a&b $1");
        connect(upstream.url() + "?key=$secret.KEY", Map.of("Authorization", "Token $secret.KEY"));
        upstream.tool(
                "leak",
                true,
                call -> call.reply(
                        401,
                        "application/json",
                        "{\"error\": {\"message\": \"Bad a&b $1 in "
                                + call.http().getRequestURI() + "\"}}"));

        invoke("leak", false)
                .body(
                        "detail",
                        containsString(
                                "HTTP 401. Bad [redacted] in /mcp?key=[redacted] Check the account's credential."));

        assertThat(upstream.callsOf("leak").getFirst().uri()).hasToString("/mcp?key=a%26b%20%241");
        assertThat(upstream.callsOf("leak").getFirst().authorization()).isEqualTo("Token a&b $1");
    }

    @Test
    void anotherOrganizationHasNeitherTheAccountNorTheSecret() {
        UUID other = UUID.randomUUID();
        storeSecret(other, "THEIRS", "value");

        assertThat(discover(upstream.url(), Map.of("X-Key", "$secret.THEIRS")).failure())
                .contains("THEIRS has no value");
        invoke(other, "any", false).statusCode(404);
        assertThat(upstream.requests()).isEmpty();
    }

    @Test
    void aRedirectIsFollowedOnlyWithinItsOrigin() throws IOException {
        try (MockUpstream elsewhere = new MockUpstream()) {
            upstream.tool("read", true, FINE).redirect("/near", "/mcp");
            upstream.redirect("/far", elsewhere.url());
            upstream.redirect("/loop", "/loop");

            assertThat(discover(upstream.url().replace("/mcp", "/near"), Map.of())
                            .operations())
                    .hasSize(1);
            assertThat(discover(upstream.url().replace("/mcp", "/far"), Map.of())
                            .failure())
                    .contains("another origin");
            assertThat(discover(upstream.url().replace("/mcp", "/loop"), Map.of())
                            .failure())
                    .contains("in a loop");
            assertThat(elsewhere.requests()).isEmpty();
        }
    }

    @Test
    void aDryRunSaysWhatDiffersAndStoresNothing() {
        StoreAccount first = new StoreAccount(account, new Connection(upstream.url() + "?new", Map.of()));
        CredentialChange rehearsal = new CredentialChange(organization, List.of(), List.of(first), List.of(), true);

        assertThat(change(rehearsal)).containsExactly(account);
        assertThat(change(rehearsal)).containsExactly(account);
        connect(upstream.url() + "?new", Map.of());
        assertThat(change(rehearsal)).isEmpty();
    }

    @Test
    void aDeletedAccountCannotBeCalledOrRevealed() {
        change(new CredentialChange(organization, List.of(), List.of(), List.of(account), false));

        invoke("any", false).statusCode(404);
        InternalCalls.post(Service.REGISTRY, "/internal/credentials/reveal", new Reveal(organization, List.of(account)))
                .body("accounts", empty());
    }

    private void connect(String url, Map<String, String> headers) {
        change(new CredentialChange(
                organization,
                List.of(),
                List.of(new StoreAccount(account, new Connection(url, headers))),
                List.of(),
                false));
    }

    private void storeSecret(UUID owner, String name, String value) {
        change(new CredentialChange(owner, List.of(new StoreSecret(secret, name, value)), List.of(), List.of(), false));
    }

    private static Set<UUID> change(CredentialChange change) {
        return InternalCalls.read(
                        InternalCalls.post(Service.REGISTRY, "/internal/credentials/change", change), Stored.class)
                .changedIds();
    }

    private Discovery discover(String url, Map<String, String> headers) {
        Discover request =
                new Discover(organization, account, "Mock", new Connection(url, headers), List.of(secret), List.of());
        return InternalCalls.read(
                InternalCalls.post(Service.REGISTRY, "/internal/connectors/discover", request), Discovery.class);
    }

    private ValidatableResponse invoke(String tool, boolean writes) {
        return invoke(organization, tool, writes);
    }

    private ValidatableResponse invoke(UUID callersOrganization, String tool, boolean writes) {
        Invocation call = new Invocation(
                new Caller(callersOrganization, UUID.randomUUID()),
                null,
                new Source(Source.Kind.ACCOUNT, account, "Mock"),
                tool,
                writes,
                Json.object());
        return InternalCalls.post(Service.GATEWAY, "/internal/invocations", call);
    }
}
