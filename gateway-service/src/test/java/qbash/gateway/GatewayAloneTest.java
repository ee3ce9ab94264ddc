package qbash.gateway;

import static io.restassured.RestAssured.given;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.deploy.Part;
import qbash.testing.LocalServers;

/** What the gateway decides by itself. No other service is running here; the system tests cover calls. */
@QuarkusTest
@QuarkusTestResource(GatewayAloneTest.Servers.class)
class GatewayAloneTest {
    private static final String SERVER = "/mcp/execution/any";

    public static class Servers extends LocalServers {
        public Servers() {
            super(Part.GATEWAY, Set.of(Part.REDIS), Map.of("qbash.public.url", "https://mcp.example.com"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POST, " + SERVER,
        "GET, " + SERVER,
        "POST, /api/v1/manifest/apply",
        "POST, /api/v1/tasks/any/runs",
        "POST, /mcp/memory/any",
        "GET, /api/v1/servers/any/preview",
        "POST, /api/v1/servers/any/tools/any/calls",
        "GET, /api/v1/anything"
    })
    void noTokenGetsAChallengeWithNoErrorCode(String method, String path) {
        given().request(method, path)
                .then()
                .statusCode(401)
                .contentType("application/problem+json")
                .header("WWW-Authenticate", allOf(startsWith("Bearer "), not(containsString("error="))))
                .body("code", equalTo("unauthenticated"), "category", equalTo("user"));
    }

    @ParameterizedTest
    @ValueSource(strings = {SERVER, "/api/v1/tokens"})
    void aTokenThatCannotBeCheckedIsNotCalledInvalid(String path) {
        given().auth()
                .oauth2("qbs_unverifiable")
                .post(path)
                .then()
                .statusCode(503)
                .header("Retry-After", "2")
                .body(not(containsString("qbs_")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/openapi.json", "/api/v1/manifest/schema"})
    void publicDocumentsAreAskedOfTheRegistryWithoutAToken(String path) {
        given().get(path).then().statusCode(503).body("detail", containsString("registry"));
    }

    @Test
    void onlyOurOwnOriginMayCallFromABrowser() {
        given().header("Origin", "https://elsewhere.example")
                .post(SERVER)
                .then()
                .statusCode(403);
        given().header("Origin", "https://mcp.example.com").post(SERVER).then().statusCode(401);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/index.html", "/.well-known/openid-configuration", "/q/health", "/internal/sdk/calls"})
    void otherAddressesAreNotFound(String path) {
        given().get(path).then().statusCode(404).body("code", equalTo("not_found"));
    }
}
