package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import qbash.deploy.Build;
import qbash.deploy.Disk;
import qbash.system.deployment.Deployment;
import qbash.testing.Eventually;
import qbash.testing.signin.Visitor;

/** A real Keycloak on loopback, with the realm {@code team} and a client for qbash. */
final class Keycloak implements AutoCloseable {
    static final String SECRET = "for-a-test";

    private final int port;
    private final Program process;

    Keycloak(int port, String qbashUrl) throws IOException {
        this(port, qbashUrl, "http://127.0.0.1:" + port);
    }

    /** @param address where others reach it */
    Keycloak(int port, String qbashUrl, String address) throws IOException {
        this.port = port;
        Path home = Path.of("target", "keycloak-" + System.getProperty("keycloak.version"))
                .toAbsolutePath();
        Disk.deleteTree(home.resolve("data"));
        Files.writeString(
                Files.createDirectories(home.resolve("data/import")).resolve("team-realm.json"),
                Files.readString(Path.of("src/test/resources/keycloak-realm.json"))
                        .replace("QBASH_URL", qbashUrl));
        process = new Program(
                List.of(
                        home.resolve("bin/kc.sh").toString(),
                        "start-dev",
                        "--http-host=127.0.0.1",
                        "--http-port=" + port,
                        "--cache=local",
                        "--hostname=" + address,
                        "--import-realm"),
                Map.of(
                        "JAVA",
                        Build.current().tool("java"),
                        "JAVA_OPTS",
                        "-Xms256m -Xmx512m -XX:+UseSerialGC " + Deployment.QUICK_OPTIONS,
                        "KC_BOOTSTRAP_ADMIN_USERNAME",
                        "admin",
                        "KC_BOOTSTRAP_ADMIN_PASSWORD",
                        SECRET),
                "");
    }

    static String issuer(int port) {
        return "http://127.0.0.1:" + port + "/realms/team";
    }

    void awaitStart() {
        Eventually.within(
                Duration.ofMinutes(6),
                () -> assertThat(process.out() + process.err()).contains("Listening on"));
    }

    /** Returns the user's id. */
    String addUser(String email, boolean verified, String... groups) {
        Map<String, ?> user = Map.of(
                "username",
                email,
                "email",
                email,
                "emailVerified",
                verified,
                "firstName",
                "Test",
                "lastName",
                "User",
                "enabled",
                true,
                "groups",
                groups,
                "credentials",
                List.of(Map.of("type", "password", "value", Visitor.PASSWORD)));
        return admin().body(user)
                .post("/users")
                .then()
                .statusCode(201)
                .extract()
                .header("Location")
                .replaceFirst(".*/", "");
    }

    void disableUser(String userId) {
        admin().body(Map.of("enabled", false))
                .put("/users/{user}", userId)
                .then()
                .statusCode(204);
    }

    void deleteUser(String userId) {
        admin().delete("/users/{user}", userId).then().statusCode(204);
    }

    void leaveGroup(String userId, String group) {
        admin().delete("/users/{user}/groups/{group}", userId, group).then().statusCode(204);
    }

    private RequestSpecification admin() {
        String base = "http://127.0.0.1:" + port;
        String token = given().formParams(
                        "grant_type", "password", "client_id", "admin-cli", "username", "admin", "password", SECRET)
                .post(base + "/realms/master/protocol/openid-connect/token")
                .path("access_token");
        return given().baseUri(base)
                .basePath("/admin/realms/team")
                .header("Authorization", "Bearer " + token)
                .contentType("application/json");
    }

    @Override
    public void close() {
        ProcessHandle.of(process.pid())
                .ifPresent(script -> Stream.concat(script.descendants(), Stream.of(script))
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly));
    }
}
