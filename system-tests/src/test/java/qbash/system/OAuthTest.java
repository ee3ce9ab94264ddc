package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.ValidatableResponse;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import qbash.testing.mcp.McpServer;
import qbash.testing.signin.OAuthApp;
import qbash.testing.signin.Visitor;

/** Where signing an app in depends on the gateway, or on who has access. The token service's own tests have the rest. */
class OAuthTest {
    private final Installation qbash = SharedInstallation.get();
    private final Visitor person = qbash.admin().invite();
    private final OAuthApp app = OAuthApp.registered(qbash, Scenario.openServer());
    private final String slug = app.resource.replaceFirst(".*/", "");

    @Test
    void aTokenOpensOnlyItsOwnServer() {
        JsonNode tokens = app.signIn(person);
        McpServer other =
                new McpServer(Scenario.openServer(), tokens.get("access_token").asText());

        other.send("ping", Map.of())
                .statusCode(403)
                .header(
                        "WWW-Authenticate",
                        containsString("oauth-protected-resource"
                                + URI.create(other.url()).getPath()));
        other.http().get(qbash.url() + "/api/v1/me").then().statusCode(403);
        refused(app.refresh(tokens, Map.of("resource", other.url())), "invalid_target");
        new McpServer(app.resource, tokens.get("refresh_token").asText())
                .send("ping", Map.of())
                .statusCode(401);
    }

    @Test
    void aRemovedMemberHasNothingLeftEvenIfAddedAgain() {
        JsonNode tokens = app.signIn(person);
        String code = app.code(person);
        String link = qbash.admin().signInLink(person.email);

        qbash.admin().api().delete("/members/{member}", person.email).then().statusCode(200);
        app.call(tokens).statusCode(401);
        qbash.admin()
                .api()
                .body(Map.of("email", person.email))
                .post("/members")
                .then()
                .statusCode(201);

        app.call(tokens).statusCode(401);
        refused(app.refresh(tokens, Map.of()), "invalid_grant");
        refused(app.redeem(code, Map.of()), "invalid_grant");
        assertThat(person.isSignedIn()).isFalse();
        person.open(link).then().statusCode(404);
        person.signIn(Visitor.PASSWORD).then().statusCode(403);
    }

    @Test
    void someoneWithoutAccessIsToldWhyAndCanOnlyGoBack() {
        JsonNode tokens = app.signIn(person);
        qbash.admin()
                .api()
                .body(Map.of("access", "private"))
                .patch("/servers/" + slug)
                .then()
                .statusCode(200);

        app.call(tokens).statusCode(401);
        refused(app.refresh(tokens, Map.of()), "invalid_grant");
        person.open(app.authorizeUrl(Map.of("resource", app.resource + "-typo")))
                .then()
                .statusCode(403)
                .body(containsString("None of your organizations"));
        person.open(app.authorizeUrl(Map.of()))
                .then()
                .statusCode(403)
                .body(containsString("not shared with you. Ask its owner"));
        person.submit(
                        "/authorize",
                        Map.of(
                                "decision",
                                "allow",
                                "server",
                                qbash.admin().api().get("/servers/" + slug).path("id")))
                .then()
                .statusCode(403);
        assertThat(app.callback(
                        person.submit("/authorize", Map.of("decision", "deny")).header("Location")))
                .containsEntry("error", "access_denied")
                .doesNotContainKey("code");
    }

    @Test
    void anAppIsSignedOutByItsPersonItsServersOwnerOrItself() {
        Visitor stranger = qbash.admin().invite();
        app.signIn(stranger);
        List<Consumer<JsonNode>> ways = List.of(
                _ -> {
                    person.open("/account").then().body(containsString("Test app"), containsString(app.resource));
                    person.submit("/account/apps/sign-out", Map.of());
                },
                _ -> qbash.admin().api().delete("/tokens/" + grantId()),
                tokens -> app.post(
                                "/revoke",
                                Map.of(
                                        "client_id",
                                        app.id,
                                        "token",
                                        tokens.get("refresh_token").asText()))
                        .statusCode(200));
        for (Consumer<JsonNode> signOut : ways) {
            JsonNode tokens = app.signIn(person);
            stranger.open("/account");
            stranger.submit("/account/apps/sign-out", Map.of("app", grantId()));
            app.post(
                            "/revoke",
                            Map.of(
                                    "client_id",
                                    OAuthApp.registered(qbash, app.resource).id,
                                    "token",
                                    tokens.get("access_token").asText()))
                    .statusCode(200);
            app.call(tokens).statusCode(200);
            String grant = grantId();

            signOut.accept(tokens);

            app.call(tokens).statusCode(401);
            qbash.admin()
                    .api()
                    .get("/audit?subject=" + grant)
                    .then()
                    .body("results.action", contains("revoked", "created"));
        }
    }

    @Test
    void withNoResourceThePersonPicksAServerFromTheOrganizationLastUsed() {

        String only = "s" + UUID.randomUUID();
        String key = qbash.admin()
                .api()
                .body(Map.of("name", "Second"))
                .post("/organizations")
                .path("token");

        qbash.api(key)
                .body(Map.of(
                        "members",
                        List.of(Map.of("email", person.email)),
                        "servers",
                        List.of(Map.of("name", "Only", "slug", only, "access", "organization"))))
                .post("/manifest/apply")
                .then()
                .statusCode(200);
        person.choosePassword(new Workspace(qbash, "", key).signInLink(person.email), Visitor.PASSWORD);
        Function<String, String> firstChoice = resource -> person.open(app.authorizeUrl(Map.of("resource", resource)))
                .asString()
                .replaceFirst("(?s).*?<option[^>]*>([^<]*).*", "$1");
        assertThat(firstChoice.apply(qbash.url() + "/"))
                .isEqualTo("Only, in Second: %s/mcp/execution/%s".formatted(qbash.url(), only));

        String chosen = qbash.admin().api().get("/servers/" + slug).path("id");
        String code = app.callback(person.submit("/authorize", Map.of("decision", "allow", "server", chosen))
                        .header("Location"))
                .get("code");

        Map<String, String> none = Map.of("resource", "");
        app.call(OAuthApp.tokens(app.refresh(OAuthApp.tokens(app.redeem(code, none)), none)))
                .statusCode(200);
        assertThat(firstChoice.apply("")).contains(", in Default: ");
    }

    @Test
    void theConsentPageCannotBeFramedAndLetsItsFormLeadAnywhere() {
        person.open(app.authorizeUrl(Map.of()))
                .then()
                .header("Content-Security-Policy", containsString("frame-ancestors 'none'"))
                .header("Content-Security-Policy", not(containsString("form-action")));

        person.submit("/authorize", Map.of("decision", "allow")).then().statusCode(303);
    }

    @Test
    void discoveryLeadsFromTheChallengeToEndpointsAtTheRoot() {
        String challenge =
                given().post(app.resource).then().statusCode(401).extract().header("WWW-Authenticate");
        assertThat(challenge).endsWith(", scope=\"mcp:tools:call\"").doesNotContain("error");

        given().get(challenge.replaceFirst(".*resource_metadata=\"([^\"]*)\".*", "$1"))
                .then()
                .body(
                        "resource",
                        equalTo(app.resource),
                        "authorization_servers",
                        contains(qbash.url()),
                        "scopes_supported",
                        contains("mcp:tools:call"));
        for (String path : List.of("", URI.create(app.resource).getPath())) {
            given().get(qbash.url() + "/.well-known/oauth-authorization-server" + path)
                    .then()
                    .body(
                            "issuer",
                            equalTo(qbash.url()),
                            "authorization_endpoint",
                            equalTo(qbash.url() + "/authorize"),
                            "token_endpoint_auth_methods_supported",
                            hasItem("none"))
                    .body(
                            "authorization_response_iss_parameter_supported",
                            equalTo(true),
                            "client_id_metadata_document_supported",
                            equalTo(true));
        }
        given().get(qbash.url() + "/.well-known/openid-configuration").then().statusCode(404);
    }

    private String grantId() {
        return qbash.admin()
                .api()
                .get("/tokens?server=" + slug)
                .path("results.find { it.owner == '%s' }.id", person.email);
    }

    private static void refused(ValidatableResponse response, String error) {
        response.statusCode(400).body("error", equalTo(error));
    }
}
