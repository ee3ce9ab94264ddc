package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.operation.ToolResults;
import qbash.deploy.Build;
import qbash.deploy.Ports;
import qbash.testing.LocalServers;
import qbash.testing.MockUpstream;
import qbash.testing.signin.SignInSite;
import qbash.testing.signin.Visitor;

/** An installation whose only way to anything is mitmproxy, which asks for a password and ends TLS with an authority of its own. No name resolves. */
@Tag("isolated")
class ProxyTest {

    private static final String PROVIDER = "https://id.example.test";

    private static final int PROVIDER_PORT = Ports.anyFree();
    private static OfflineSources sources;
    private static MockUpstream upstream;
    private static ScriptedModel model;
    private static Program proxy;
    private static Keycloak keycloak;
    private static Installation qbash;

    @BeforeAll
    static void start(@TempDir Path authority) throws IOException {
        sources = new OfflineSources();
        upstream = new MockUpstream().tool("whoami", true, call -> call.result(ToolResults.text("the wiki")));
        model = new ScriptedModel(ScriptedModel.Api.OPENAI);
        int port = Ports.anyFree();
        proxy = new Program(
                List.of(
                        Build.current().folder().resolve("proxy/bin/mitmdump").toString(),
                        "--listen-host=127.0.0.1",
                        "--listen-port=" + port,
                        "--proxyauth=ann:p@ss",
                        "--set=confdir=" + authority,
                        "--set=connection_strategy=lazy",
                        "--map-remote=|%s|http://127.0.0.1:%d".formatted(PROVIDER, PROVIDER_PORT),
                        "--map-remote=|https://wiki.example.test/mcp|" + upstream.url(),
                        "--map-remote=|https://models.example.test/v1|" + model.url(),
                        "--map-remote=|https://mirror.example.test|" + sources.site.url("")),
                Map.of("PYTHONUNBUFFERED", "1"),
                "");
        eventually(() -> assertThat(proxy.out()).contains("listening"));
        String address = "http://ann:p%40ss@127.0.0.1:" + port;
        qbash = new Installation(
                LocalServers.newHome(),
                Map.of(
                        "HTTPS_PROXY",
                        address,
                        "HTTP_PROXY",
                        address,
                        "QBASH_OUTBOUND_TRUSTED_CERTIFICATES",
                        authority.resolve("mitmproxy-ca-cert.pem").toString(),
                        "QBASH_OIDC_ISSUER",
                        PROVIDER + "/realms/team",
                        "QBASH_OIDC_CLIENT_SECRET",
                        Keycloak.SECRET,
                        "QBASH_PACKAGES_INDEX",
                        "https://mirror.example.test/simple",
                        "QBASH_EMBEDDINGS_HUB_URL",
                        "https://mirror.example.test"));
        keycloak = new Keycloak(PROVIDER_PORT, qbash.url(), PROVIDER);
        qbash.up();
    }

    @AfterAll
    static void stop() {
        keycloak.close();
        qbash.remove();
        Program.signal(proxy.pid(), "TERM");
        model.close();
        upstream.close();
        sources.close();
    }

    @Test
    void aPersonSignsIn() {
        keycloak.awaitStart();
        String email = "person@example.com";
        keycloak.addUser(email, true);
        qbash.admin().member(email);
        Visitor visitor = new Visitor(new BesideTheProvider(), email);

        visitor.follow(visitor.open("/sign-in/oidc"));
        visitor.follow(visitor.submit("login-actions", Map.of("username", email, "password", Visitor.PASSWORD)));

        assertThat(visitor.isSignedIn()).isTrue();
    }

    @Test
    void aConnectorAndAModelAnswer() {
        model.says("Forty-two.");
        qbash.admin().apply("""
                {"accounts": [{"name": "Wiki", "url": "https://wiki.example.test/mcp"}, %s],
                 "tasks": [{"name": "Ask", "model": "Model", "prompt": {"template": "What is it?"}}],
                 "servers": [{"name": "Team", "slug": "team", "sources": [{"account": "Wiki"}]}]}
                """.formatted(model.account().replace(model.url(), "https://models.example.test/v1")));

        assertThat(qbash.admin().connect("team").call("whoami", Map.of()).text())
                .isEqualTo("the wiki");
        assertThat(qbash.admin().run("Ask").text()).contains("Forty-two.");
    }

    @Test
    void aPackageAndTheEmbeddingModelAreFetched() {
        qbash.admin().apply("{\"tasks\": [%s]}".formatted(OfflineSources.TASK));

        assertThat(qbash.admin().run("Greet", "name", "proxy").text()).contains("Hello, proxy");
        OfflineSources.searchByMeaningWorks(qbash.admin());
    }

    @Test
    void aTasksOwnRequestGoesThroughIt() {
        qbash.admin().apply("""
                {"tasks": [{"name": "Fetch", "uses": {"hosts": ["mirror.example.test"]},
                  "script": "import qbash, urllib.request\\nqbash.output(urllib.request.urlopen('https://mirror.example.test/page').status)"}]}
                """);

        assertThat(qbash.admin().run("Fetch").text()).isEqualTo("200");
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://192.0.2.1", "https://db.internal", "http://plain.example.test"})
    void whatMayBePrivateNeverReachesIt(String origin) {
        Response applied = qbash.admin()
                .api()
                .body(Map.of("accounts", List.of(Map.of("name", "Private", "url", origin + "/mcp"))))
                .post("/manifest/apply");

        assertThat(applied.asString()).contains("private address");
        assertThat(proxy.out()).doesNotContain(URI.create(origin).getHost());
    }

    /** A person's browser needs no proxy. */
    private static final class BesideTheProvider implements SignInSite {

        @Override
        public String url() {
            return qbash.url();
        }

        @Override
        public RequestSpecification from(String clientAddress) {
            return qbash.from(clientAddress);
        }

        @Override
        public String locate(String address) {
            return qbash.locate(address).replace(PROVIDER + "/", "http://127.0.0.1:" + PROVIDER_PORT + "/");
        }
    }
}
