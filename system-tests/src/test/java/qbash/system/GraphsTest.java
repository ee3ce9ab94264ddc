package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import qbash.contracts.json.Json;
import qbash.contracts.packages.Preset;
import qbash.testing.mcp.McpServer;

/** Graphs: who proposes facts, when they count, and what becomes of them. */
class GraphsTest {
    private static final String PASSAGE = "The buyer works at Acme.";
    private static final String MANIFEST = """
            {"folders": [{"name": "Notes"}],
             "graphs": [{"name": "G", "folders": ["Notes"], "access": "organization" %s,
               "entities": {"Role": {}, "Company": {"properties": {"staff": {"type": "integer"}}}},
               "relations": {"works_at": {"from": "Role", "to": "Company"}, "supplies": {"from": "Company", "to": "Company"}}}],
             "servers": [{"name": "S", "slug": "%s", "sources": [{"graph": "G", "tools": "all"}]}]}
            """;

    private final String slug = UUID.randomUUID().toString();
    private final Workspace owner = Workspace.create();

    private String setUp(String graphKeys) {
        owner.apply(MANIFEST.formatted(graphKeys, slug));
        return owner.api()
                .body(Map.of("name", "Visit", "content", "We met. " + PASSAGE))
                .post("/folders/Notes/documents")
                .path("memory_id");
    }

    private static ObjectNode fact(String from, String relation, String to) {
        return (ObjectNode) Json.tree(Map.of(
                "from",
                Map.of("type", relation.equals("works_at") ? "Role" : "Company", "name", from),
                "relation",
                relation,
                "to",
                Map.of("type", "Company", "name", to)));
    }

    private static ObjectNode cited(String document, String passage) {
        return fact("Buyer", "works_at", "Acme")
                .set("source", Json.tree(Map.of("memory_id", document, "passage", passage)));
    }

    private McpServer.Result propose(ObjectNode... facts) {
        return owner.at("/mcp/execution/" + slug).call("graph_propose", Map.of("facts", List.of(facts)));
    }

    private void accept(JsonNode facts) {
        owner.api()
                .body(Map.of("fact_ids", facts.findValuesAsText("fact_id"), "decision", "accept"))
                .post("/graphs/G/reviews")
                .then()
                .statusCode(200);
    }

    private List<String> read(String route) {
        return owner.get("/graphs/G/" + route)
                .get("results")
                .valueStream()
                .map(fact -> String.join(
                                " ",
                                fact.at("/from/name").asText(),
                                fact.get("relation").asText(),
                                fact.at("/to/name").asText(),
                                fact.path("flag").asText())
                        .strip())
                .toList();
    }

    @Test
    void aFactCountsOnceAPersonAcceptsItAndAnAgentGetsItsSource() throws IOException {
        String document = setUp("");
        JsonNode proposed = propose(cited(document, PASSAGE)).value();
        assertThat(read("query")).isEmpty();
        assertThat(owner.at("/mcp/execution/" + slug).toolNames())
                .containsExactlyInAnyOrder("graph_propose", "graph_query", "graph_neighbors");
        assertThat(propose(cited(document, PASSAGE)).value()).isEqualTo(proposed);
        accept(proposed);

        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI)) {
            owner.apply("""
                    {"accounts": [%s], "tasks": [{"name": "Clerk", "model": "Model", "agent": {"instructions": "Cite."}}]}
                    """.formatted(model.account()));
            owner.at(Preset.KNOWLEDGE.path())
                    .call(
                            "attach_knowledge",
                            Map.of(
                                    "task_id",
                                    owner.get("/tasks/Clerk").get("id").asText(),
                                    "graph",
                                    "G"))
                    .text();
            model.calls("graph_neighbors", "name", "acme").says("The buyer, by Visit.");

            assertThat(owner.run("Clerk", "message", "Who works at Acme?").text())
                    .isEqualTo("The buyer, by Visit.");
            assertThat(model.tools(0)).doesNotContain("graph_propose");
            assertThat(model.told(1))
                    .contains(PASSAGE, "Visit", owner.get("/me").get("id").asText());
        }
    }

    @Test
    void whatDoesNotFitTheSchemaOrItsSourceIsRefusedWhole() {
        String document = setUp("");
        ObjectNode large = fact("Acme", "supplies", "Bolt");
        large.withObject("/to/properties").put("staff", "many");

        assertThat(propose(
                                fact("Acme", "supplies", "Bolt"),
                                fact("Acme", "owns", "Bolt"),
                                large,
                                cited(document, "The buyer has left."))
                        .error())
                .contains("facts/1/relation", "facts/2/to/properties/staff", "facts/3/source/passage");
        assertThat(read("facts")).isEmpty();
    }

    @Test
    void aChangedOrDeletedSourceFlagsItsFacts() {
        String document = setUp("");
        JsonNode proposed = propose(cited(document, PASSAGE)).value();
        accept(proposed);
        String path = "/folders/Notes/documents/" + document;

        owner.api()
                .body(Map.of("metadata", Map.of("read", true)))
                .patch(path)
                .then()
                .statusCode(200);
        assertThat(read("query")).containsExactly("Buyer works_at Acme");
        owner.api()
                .body(Map.of("content", "The buyer has left."))
                .patch(path)
                .then()
                .statusCode(200);
        assertThat(read("facts?status=flagged")).containsExactly("Buyer works_at Acme source_changed");
        accept(proposed);
        assertThat(read("facts?status=flagged")).isEmpty();
        owner.api().delete(path).then().statusCode(200);
        assertThat(read("query")).containsExactly("Buyer works_at Acme source_removed");
    }

    @Test
    void aCorrectedPropertyIsReviewedAndARejectionTakesItBack() {
        setUp("");
        accept(propose(fact("Buyer", "works_at", "Bolt")).value());
        JsonNode latest = null;
        for (int staff : List.of(10, 12)) {
            ObjectNode sized = fact("Acme", "supplies", "Bolt");
            sized.withObject("/to/properties").put("staff", staff);
            latest = propose(sized).value();
            accept(latest);
        }
        assertThat(read("query?relation=supplies")).hasSize(1);
        assertThat(owner.get("/graphs/G/entities?query=Bolt")
                        .at("/results/0/properties/staff")
                        .asInt())
                .isEqualTo(12);

        owner.api()
                .body(Map.of("fact_ids", latest.findValuesAsText("fact_id"), "decision", "reject"))
                .post("/graphs/G/reviews")
                .then()
                .statusCode(200);

        assertThat(owner.get("/graphs/G/entities?query=Bolt").at("/results/0").toString())
                .contains("Bolt")
                .doesNotContain("staff");
    }

    @Test
    void aTaskProposesFactsWithTheirDatesAndDuplicatesMerge() {
        setUp(", \"review\": false");
        owner.apply(Json.tree(Map.of(
                "tasks", List.of(Map.of("name", "Load", "uses", Map.of("graphs", List.of("G")), "script", """
                import json, qbash
                qbash.graphs.propose(json.loads('%s'))
                qbash.output(len(qbash.graphs.query(relation="supplies")))
                """.formatted(
                                Json.text(List.of(
                                        fact("Buyer", "works_at", "Acme Inc"),
                                        fact("Buyer", "works_at", "Bolt").put("valid_until", "2019-12-31"),
                                        fact("Acme", "supplies", "Cog"),
                                        fact("Cog", "supplies", "Dynamo")))))))));
        assertThat(owner.run("Load").text()).isEqualTo("2");
        assertThat(read("query?from=Buyer&at=2019-06-01")).contains("Buyer works_at Bolt");
        assertThat(read("neighbors?name=Buyer&depth=2")).containsExactly("Buyer works_at Acme Inc");

        owner.installation()
                .start(
                        Map.of("QBASH_URL", owner.installation().url(), "QBASH_TOKEN", owner.key()),
                        "",
                        "graph",
                        "merge",
                        "G",
                        "Company",
                        "Acme Inc",
                        "Acme")
                .finish()
                .succeeded();

        assertThat(read("neighbors?name=Buyer&depth=2")).containsExactly("Buyer works_at Acme", "Acme supplies Cog");
        assertThat(read("query?to=Acme Inc")).containsExactly("Buyer works_at Acme");
    }

    @Test
    void aModelProposesOnlyWhatTheTextStates() throws IOException {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI)) {
            setUp("");
            model.says("""
                    {"facts": [{"from": "Buyer", "relation": "works_at", "to": "Acme", "passage": "%s"},
                               {"from": "Acme", "relation": "supplies", "to": "Bolt", "passage": "Acme supplies Bolt."}]}
                    """.formatted(PASSAGE));
            owner.apply("{\"accounts\": [%s]}".formatted(model.account()));
            owner.apply(MANIFEST.formatted(", \"model\": \"Model\"", slug));

            eventually(() -> assertThat(read("facts")).containsExactly("Buyer works_at Acme"));
            assertThat(owner.get("/graphs/G/facts")
                            .at("/results/0/source/document")
                            .asText())
                    .isEqualTo("Visit");
            assertThat(read("query")).isEmpty();
        }
    }
}
