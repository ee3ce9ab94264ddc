package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;
import static qbash.testing.Literals.json;

import io.quarkus.arc.Arc;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.PackageApi;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.ToolPackage;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.testing.InternalCalls;
import qbash.testing.MockUpstream;

/** An upstream rewrites a tool that the server SLUG and the task T use. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class ToolChangesTest {
    private Team team;
    private MockUpstream upstream;

    @BeforeEach
    void serve() throws IOException {
        team = new Team();
        upstream = new MockUpstream();
        offer("search", "first", true);
        offer("send", "first", false);
        team.apply(manifest()).statusCode(200);
    }

    @AfterEach
    void close() {
        upstream.close();
    }

    @Test
    void theAcceptedVersionIsServedUntilTheServersEditorAcceptsTheOneThatTheySaw() {
        change("search", "second\u200b", true);

        assertThat(served("search").inputSchema().path("properties").has("first"))
                .isTrue();
        team.apply(manifest())
                .body(
                        "warnings.detail",
                        hasItem(containsString("still served as accepted earlier: search")),
                        "warnings.code",
                        hasItem("tools_not_accepted"));
        assertThat(served("search").description()).isEqualTo("first");
        team.send(team.author, "GET /servers/SLUG").body("serving[0].changed", contains("search"));
        team.send(team.author, "GET /inbox").body("results.kind", contains("tools_changed", "tools_changed"));
        String seen = team.send(team.author, "GET /servers/SLUG/tool-changes")
                .body(
                        "results.diff",
                        contains(allOf(containsString("\n-first\n"), containsString("\n+second<U+200B>\n"))))
                .extract()
                .path("digest");

        change("search", "third", true);
        accept("servers/SLUG", "{'digest': '%s'}".formatted(seen)).statusCode(409);
        seen = team.send(team.author, "GET /servers/SLUG/tool-changes")
                .extract()
                .path("digest");
        accept("servers/SLUG", "{'digest': '%s'}".formatted(seen)).statusCode(200);
        team.send(team.author, "GET /servers/SLUG/tool-changes").body("results", empty());
        team.send(team.author, "GET /inbox").body("results.subject.kind", contains("account"));
        change("search", "fourth", true);

        assertThat(served("search").description()).isEqualTo("third");
        assertThat(served("search").inputSchema().path("properties").has("third"))
                .isTrue();
        assertThat(offeredToAgents()).containsEntry("search", "first");

        accept("accounts/A", "{}").statusCode(200);
        change("search", "fifth", true);

        assertThat(served("search").description()).isEqualTo("fourth");
        assertThat(offeredToAgents()).containsEntry("search", "fourth");
    }

    @Test
    void aSaveOfTheAccountAcceptsOnlyWithTheFlag() {
        offer("search", "second", true);

        team.apply(manifest()).statusCode(200);
        assertThat(served("search").description()).isEqualTo("first");

        team.send(team.author, "POST /manifest/apply?accept_new_tools=true", manifest())
                .body("warnings.detail", not(hasItem(containsString("accept"))));
        assertThat(served("search").description()).isEqualTo("second");
    }

    @Test
    void aToolThatIsSwitchedOffIsNotAcceptedUnseen() {
        team.send(team.author, "PATCH /accounts/A", "{'tools': {'send': {'enabled': false}}}")
                .statusCode(200);
        offer("send", "second", false);
        change("search", "second", true);
        accept("accounts/A", "{}").statusCode(200);

        team.send(team.author, "PATCH /accounts/A", "{'tools': {'send': {'enabled': true}}}")
                .statusCode(200);

        assertThat(offeredToAgents()).containsEntry("search", "second").containsEntry("send", "first");
    }

    @Test
    void aToolCannotComeBackRewritten() {
        upstream.remove("search");
        upstream.remove("send");
        refresh();
        change("search", "second", true);
        assertThat(served("search").description()).isEqualTo("first");

        offer("other", "first", true);
        upstream.remove("search");
        refresh();
        accept("accounts/A", "{}").statusCode(200);
        change("search", "third", true);
        assertThat(team.toolNames()).doesNotContain("search");
    }

    @Test
    void aWriteStaysOneUntilTheAccountsEditorAcceptsThatItReads() {
        change("send", "first", true);
        accept("servers/SLUG", "{}").statusCode(200);
        assertThat(served("send").writes()).isTrue();

        accept("accounts/A", "{}").statusCode(200);
        assertThat(served("send").writes()).isFalse();
    }

    @Test
    void aNewToolWaitsForAgentsAndAServerKeepsTheVersionThatItTook() {
        change("novel", "first", true);
        team.send(team.author, "GET /accounts/A/tool-changes").body("results.kind", contains("new"));
        accept("servers/SLUG", "{}").statusCode(200);
        change("novel", "second", true);

        assertThat(served("novel").description()).isEqualTo("first");
        assertThat(offeredToAgents()).doesNotContainKey("novel");
        accept("accounts/A", "{}").statusCode(200);
        assertThat(offeredToAgents()).containsEntry("novel", "second");
    }

    @Test
    void onlyTheOwnerTrustsChangesAndServersStillHoldNewToolsBack() {
        change("search", "second", true);
        team.send(team.colleague, "PATCH /accounts/A", "{'trust_changes': true}")
                .statusCode(403);
        team.send(team.author, "PATCH /accounts/A", "{'trust_changes': true}").statusCode(200);
        assertThat(served("search").description()).isEqualTo("second");

        offer("novel", "first", true);
        change("search", "third", true);

        assertThat(served("search").description()).isEqualTo("third");
        assertThat(team.toolNames()).doesNotContain("novel");
        assertThat(offeredToAgents()).containsKey("novel");
    }

    @Test
    void anExportHoldsAChangedToolBack() {
        change("search", "second", true);

        team.send(team.author, "GET /manifest/export").body(containsString("held_back"));
    }

    @Test
    void aToolThatIsOnlyForViewsIsOfferedToNoAgent() {
        upstream.tool(json("{\"name\": \"redraw\", \"_meta\": {\"ui\": {\"visibility\": [\"app\"]}}}"), _ -> {});
        team.send(team.author, "POST /manifest/apply?accept_new_tools=true", manifest())
                .statusCode(200);

        assertThat(team.toolNames()).contains("redraw");
        assertThat(offeredToAgents()).containsKey("search").doesNotContainKey("redraw");
    }

    private String manifest() {
        return """
                {"accounts": [{"name": "A", "url": "%s", "shares": [{"member": "colleague@example.com", "permission": "manage"}]}],
                 "tasks": [{"name": "T", "script": "", "uses": {"accounts": ["A"]}}],
                 "servers": [{"name": "S", "slug": "SLUG", "sources": [{"account": "A"}]}]}
                """.formatted(upstream.url());
    }

    /** {@code version} is its description, and the name of its argument. */
    private void offer(String name, String version, boolean readOnly) {
        upstream.tool(json("""
                {"name": "%1$s", "description": "%2$s", "inputSchema": {"properties": {"%2$s": {}}}, "annotations": {"readOnlyHint": %3$s}}
                """.formatted(name, version, readOnly)), _ -> {});
    }

    private void change(String name, String version, boolean readOnly) {
        offer(name, version, readOnly);
        refresh();
    }

    private void refresh() {
        team.send(team.author, "POST /accounts/A/refresh").statusCode(200);
    }

    private ValidatableResponse accept(String resource, String body) {
        return team.send(team.author, "POST /%s/tool-changes/accept".formatted(resource), body);
    }

    private Operation served(String name) {
        return team.tools().stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow()
                .operation();
    }

    /** The description of each. */
    private Map<String, String> offeredToAgents() {
        UUID taskId =
                UUID.fromString(team.send(team.author, "GET /tasks/T").extract().path("id"));
        ResourceRepository resources =
                Arc.container().instance(ResourceRepository.class).get();
        UUID revisionId = QuarkusTransaction.requiringNew()
                .call(() -> ((Task) resources.findById(taskId)).revision().id());
        PackageKey key = new PackageKey(PackageKey.Kind.BINDINGS, team.author.organizationId(), revisionId, 0);
        return InternalCalls.read(InternalCalls.call(PackageApi.class, api -> api.resolve(key)), ToolPackage.class)
                .tools()
                .stream()
                .filter(tool -> tool.forAgents() != null)
                .collect(Collectors.toMap(Tool::name, tool -> tool.operation().description()));
    }
}
