package qbash.system;

import static org.hamcrest.Matchers.containsInAnyOrder;
import static qbash.testing.Eventually.eventually;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import qbash.contracts.packages.Preset;

/** What is done by any route can be found afterwards, in the audit trail or a call log. */
class AccountabilityTest {
    private final Workspace team = Workspace.create();

    @Test
    void aDocumentsDeletionIsAuditedOnEveryRoute() {
        String slug = "erase-" + UUID.randomUUID();
        team.apply("""
                {"folders": [{"name": "F"}],
                 "tasks": [{"name": "Erase", "script": "import qbash; qbash.memories.delete(qbash.inputs['id'])",
                            "inputs": [{"name": "id"}], "uses": {"folders": ["F"]}}],
                 "servers": [{"name": "S", "slug": "%s", "sources": [{"folder": "F", "tools": ["memories_delete"]}]}]}
                """.formatted(slug));
        List<String> ids = Stream.of("api", "server", "knowledge", "script")
                .<String>map(name -> team.api()
                        .body(Map.of("name", name, "content", ""))
                        .post("/folders/F/documents")
                        .path("memory_id"))
                .toList();

        team.api().delete("/folders/F/documents/" + ids.get(0)).then().statusCode(200);
        team.at("/mcp/execution/" + slug)
                .call("memories_delete", Map.of("memory_id", ids.get(1)))
                .text();
        team.at(Preset.KNOWLEDGE.path())
                .call("memories_delete", Map.of("folder", "F", "memory_id", ids.get(2)))
                .text();
        team.run("Erase", "id", ids.get(3)).text();

        eventually(() -> team.api()
                .get("/audit?kind=document")
                .then()
                .body("results.subject.id", containsInAnyOrder(ids.toArray())));
    }

    @Test
    void callsToTheOfficialServersAreLogged() {
        for (Preset preset : Preset.values()) {
            team.at(preset.path())
                    .call(
                            switch (preset) {
                                case KNOWLEDGE -> "list_memory_folders";
                                case APPS -> "list_apps";
                                default -> "list_tasks";
                            },
                            Map.of())
                    .text();
        }

        eventually(() -> team.api()
                .get("/official-server/calls")
                .then()
                .body(
                        "results.address",
                        containsInAnyOrder(
                                Stream.of(Preset.values()).map(Preset::path).toArray())));
    }
}
