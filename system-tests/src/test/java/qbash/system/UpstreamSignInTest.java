package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.connector.ConnectorApi;
import qbash.contracts.connector.ConnectorCall;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.deploy.Part;
import qbash.system.deployment.Replica;
import qbash.testing.InternalCalls;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;
import qbash.testing.signin.Visitor;

/** Accounts that sign in to their upstreams with OAuth, and stay signed in. */
class UpstreamSignInTest {
    private static Visitor manager;

    private final Installation qbash = SharedInstallation.get();
    private final GuardedUpstream upstream = new GuardedUpstream();
    private final Scenario scenario = new Scenario("qbash.output(qbash.connectors.call(NAME, 'whoami'))")
            .account(upstream.mcp.url(), Map.of())
            .accountWith("shares", "[{\"member\": \"%s\", \"permission\": \"manage\"}]".formatted(manager.email));

    UpstreamSignInTest() throws IOException {}

    @BeforeAll
    static void invite() {
        manager = SharedInstallation.get().admin().invite();
    }

    @AfterEach
    void stop() {
        upstream.close();
    }

    @Test
    void anAccountIsSignedInByDiscoveryAndRegistrationAndItsTokensShowNowhere() {
        McpServer server = scenario.serve();
        assertThat(state()).isEqualTo("not_initialized");

        signIn(
                        manager,
                        qbash.qbash("account", "connect", scenario.slug)
                                .succeeded()
                                .out())
                .then()
                .statusCode(200)
                .body(containsString("is connected"));

        assertThat(state()).isEqualTo("connected");
        assertThat(server.call("whoami", Map.of()).raw()).isEqualTo(ToolResults.text("first", "Bearer [redacted]"));
        assertThat(upstream.authorizations.getFirst())
                .containsEntry("client_id", "registered")
                .containsEntry("scope", "read")
                .containsEntry("resource", upstream.mcp.url())
                .containsEntry(
                        "redirect_uri",
                        qbash.admin().get("/connectors").get("redirect_url").asText());
        assertThat(upstream.tokenRequests.getFirst())
                .containsEntry("basic", "registered:" + upstream.issued.getFirst());
        assertThat(upstream.issued)
                .hasSize(4)
                .allSatisfy(secret ->
                        assertThat(qbash.stores().filesContaining(secret)).isEmpty());
    }

    @Test
    void aRefreshTokenThatIsNotReplacedIsKeptThroughAnOutage() {
        upstream.rotates = false;
        McpServer server = connected();

        upstream.expireAccessTokens();
        upstream.outages.addAll(List.of(503, 200));
        assertThat(whoami(server)).isEqualTo("first");

        upstream.expireAccessTokens();
        upstream.outages.addAll(List.of(503, 503, 503));
        assertThat(server.call("whoami", Map.of()).error()).contains("Try again shortly");
        assertThat(whoami(server)).isEqualTo("first");
        assertThat(state()).isEqualTo("connected");
    }

    @Test
    void twoReplicasThatNeedARefreshMakeOneBetweenThem() {
        McpServer server = connected();
        try (Replica replica = qbash.startReplica(Part.TOKEN, Map.of())) {
            JsonNode account = qbash.admin().get("/accounts/" + scenario.slug);
            Invocation call = new Invocation(
                    InternalCalls.context(new Caller(
                            UUID.fromString(
                                    qbash.admin().get("/organization").get("id").asText()),
                            UUID.randomUUID())),
                    new Source(
                            Source.Kind.ACCOUNT,
                            UUID.fromString(account.get("id").asText()),
                            "A"),
                    "whoami",
                    false,
                    Json.object());
            Supplier<String> throughReplica =
                    () -> given().header(Service.KEY_HEADER, qbash.deployment.key("token", "gateway"))
                            .body(Json.bytes(new ConnectorCall(
                                    call, new Target.Mcp(Map.of()), CallExecution.newId(), null, false, null)))
                            .post(replica.internalUrl() + ConnectorApi.CALLS)
                            .jsonPath()
                            .getString("execution.answer.result.content[0].text");
            assertThat(throughReplica.get()).isEqualTo("first");
            upstream.expireAccessTokens();
            // The first refresh is held until both replicas have been turned down.
            upstream.beforeToken =
                    () -> eventually(() -> assertThat(upstream.refusals).hasValueGreaterThanOrEqualTo(2));
            upstream.refusals.set(0);

            CompletableFuture<String> other = CompletableFuture.supplyAsync(throughReplica);

            assertThat(List.of(whoami(server), other.join())).containsOnly("first");
            assertThat(upstream.refreshes()).isEqualTo(1);
        }
    }

    @Test
    void anUpstreamLikeGooglesStaysConnected() {
        upstream.likeGoogle = true;
        upstream.rotates = false;
        qbash.admin().setSecret("GOOGLE_SECRET", "the-clients-secret");
        McpServer server =
                scenario.accountWith("oauth", """
                {"client_id": "ours", "client_secret": "$secret.GOOGLE_SECRET", "issuer": "%s", "scopes": ["mail"], "parameters": {"access_type": "offline"}}
                """.formatted(upstream.origin)).serve();
        assertThat(server.call("whoami", Map.of()).error()).contains("needs a sign-in");

        signIn(manager, connectUrl()).then().statusCode(200);
        upstream.expireAccessTokens();

        assertThat(whoami(server)).isEqualTo("first");
        assertThat(upstream.authorizations.getFirst()).containsEntry("scope", "mail");
        assertThat(upstream.tokenRequests)
                .hasSize(2)
                .allSatisfy(form -> assertThat(form).containsEntry("basic", "ours:the-clients-secret"));
    }

    @Test
    void aRevokedSignInIsReportedAndMended() throws IOException {
        McpServer server = connected();
        try (Website site = new Website()) {
            routeFailuresTo(List.of(Map.of("webhook", site.url("/all"))));
            upstream.revokeAll();

            assertThat(server.call("whoami", Map.of()).error())
                    .contains("invalid_grant No good: [redacted]", "connect it");

            eventually(() -> assertThat(site.bodiesAt("/all"))
                    .anySatisfy(body -> assertThat(body).contains("needs_reconnection", scenario.slug)));
        } finally {
            routeFailuresTo(List.of());
        }
        assertThat(state()).isEqualTo("needs_reconnection");
        assertThat(qbash.admin().inbox(scenario.slug)).containsExactly("needs_reconnection");
        signIn(manager, connectUrl()).then().statusCode(200);
        assertThat(qbash.admin().inbox(scenario.slug)).isEmpty();
        assertThat(whoami(server)).isEqualTo("first");
        assertThat(state()).isEqualTo("connected");
    }

    @Test
    void disconnectingRevokesTheTokensAndANewSignInCancelsHeldCalls() {
        scenario.accountWith("supervision", "\"ask\"");
        McpServer server = connected();
        String held = server.call("whoami", Map.of()).executionId();
        assertThat(upstream.liveTokens()).isEqualTo(2);

        qbash.admin()
                .api()
                .post("/accounts/{account}/disconnect", scenario.slug)
                .then()
                .statusCode(200);

        eventually(() -> assertThat(upstream.liveTokens()).isZero());
        signIn(manager, connectUrl()).then().statusCode(200);
        assertThat(state()).isEqualTo("connected");
        assertThat(server.status(held).error()).contains("another credential");
    }

    @Test
    void aClientsSecretIsNotSentToAnIssuerThatOnlyTheUpstreamNames() {
        scenario.accountWith("oauth", """
                {"grant": "client_credentials", "client_id": "robot", "client_secret": "pasted-secret"}
                """).apply();

        assertThat(upstream.tokenRequests).isEmpty();
        assertThat(qbash.admin()
                        .get("/accounts/" + scenario.slug)
                        .get("problem")
                        .asText())
                .contains(upstream.origin, "'issuer'");
    }

    @Test
    void anAccountSignsInAsItselfWithNobodyThere() {
        McpServer server =
                scenario.accountWith("oauth", """
                {"grant": "client_credentials", "client_id": "robot", "client_secret": "pasted-secret", "token_url": "%s/token", "scopes": ["a", "b"]}
                """.formatted(upstream.origin)).serve();
        assertThat(whoami(server)).isEqualTo("first");
        upstream.expireAccessTokens();

        assertThat(whoami(server)).isEqualTo("first");
        assertThat(upstream.tokenRequests.getLast())
                .containsEntry("grant_type", "client_credentials")
                .containsEntry("scope", "a b")
                .containsEntry("basic", "robot:pasted-secret");
        assertThat(qbash.admin()
                        .get("/accounts/" + scenario.slug)
                        .at("/oauth/client_secret")
                        .asText())
                .isEqualTo("$hidden");
    }

    @Test
    void aTokenIsStillRenewedAfterOneToolHasRefusedIt() {
        upstream.mcp.tool("admin", true, call -> call.reply(401, "text/plain", "Not for you"));
        upstream.lifeSeconds = 1;
        McpServer server = connected();
        assertThat(server.call("admin", Map.of()).error()).contains("HTTP 401");
        upstream.expireAccessTokens();

        eventually(() -> {
            assertThat(whoami(server)).isEqualTo("first");
            assertThat(state()).isEqualTo("connected");
        });
    }

    @Test
    void aSignInGoesToNoOtherAddressAndIsFinishedOnlyByWhoeverBeganIt() throws IOException {
        connected();
        Visitor stranger = qbash.admin().invite();
        String page = qbash.url() + "/connect?account="
                + qbash.admin().get("/accounts/" + scenario.slug).get("id").asText();
        stranger.open(page).then().statusCode(404);
        stranger.open(page + "&own=true").then().statusCode(404);
        manager.open(page);
        stranger.follow(manager.submit("/connect", Map.of("action", "connect")))
                .then()
                .statusCode(403);

        try (MockUpstream elsewhere = new MockUpstream()) {
            qbash.api(qbash.keyOf(manager.email))
                    .body(Map.of("url", elsewhere.url()))
                    .patch("/accounts/" + scenario.slug)
                    .then()
                    .statusCode(200);

            assertThat(elsewhere.requests())
                    .isNotEmpty()
                    .extracting(MockUpstream.Request::authorization)
                    .containsOnlyNulls();
        }
    }

    @Test
    void eachCallerConnectsTheirOwnAndKeepsTheirRunsToThemselves() {
        connected();
        scenario.taskWith(
                "uses", "{\"accounts\": [{\"name\": \"%s\", \"each_caller\": true}]}".formatted(scenario.slug));
        scenario.sourceWith("each_caller", "true").serverWith("access", "\"organization\"");
        Visitor colleague = qbash.admin().invite();
        McpServer server = new McpServer(scenario.serve().url(), qbash.keyOf(colleague.email));
        String link = server.call("whoami", Map.of()).error().replaceAll("(?s).*(http\\S+).*", "$1");
        upstream.person = "colleague";

        signIn(colleague, link).then().statusCode(200);

        assertThat(whoami(server)).isEqualTo("colleague");
        assertThat(server.call("work", Map.of()).text()).startsWith("colleague");
        String run = qbash.admin()
                .get("/runs?task=" + scenario.slug)
                .at("/results/0/execution_id")
                .asText();
        assertThat(qbash.admin().get("/runs/" + run).toString())
                .contains("withheld")
                .doesNotContain("colleague");
        assertThat(qbash.admin().connect(scenario.slug).call("whoami", Map.of()).error())
                .contains(link);
        int live = upstream.liveTokens();
        colleague.open(link);
        colleague.submit("/connect", Map.of("action", "disconnect")).then().statusCode(303);
        assertThat(server.call("whoami", Map.of()).error()).contains(link);
        eventually(() -> assertThat(upstream.liveTokens()).isEqualTo(live - 2));
    }

    private McpServer connected() {
        McpServer server = scenario.serve();
        signIn(manager, connectUrl()).then().log().ifValidationFails().statusCode(200);
        return server;
    }

    private String connectUrl() {
        return qbash.admin()
                .api()
                .post("/accounts/{account}/connect", scenario.slug)
                .path("connect_url");
    }

    private static Response signIn(Visitor visitor, String url) {
        visitor.open(url);
        return visitor.follow(visitor.submit("/connect", Map.of("action", "connect")));
    }

    private static String whoami(McpServer server) {
        return server.call("whoami", Map.of()).text();
    }

    private String state() {
        return qbash.admin().get("/accounts/" + scenario.slug).get("state").asText();
    }

    private void routeFailuresTo(List<?> routes) {
        qbash.admin()
                .api()
                .body(Map.of("on_failure", routes))
                .put("/failure-routes")
                .then()
                .statusCode(200);
    }
}
