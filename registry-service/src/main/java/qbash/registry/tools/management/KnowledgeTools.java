package qbash.registry.tools.management;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.definition.EditOptions;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.shared.api.Paging;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** Managing graphs, and giving them and folders to tasks. What is in them is the memory service's. */
@Singleton
class KnowledgeTools implements ToolHandlerGroup {
    private static final String GRAPH_PAGE = "/graphs/{id}";

    record Listing(@Nullable String cursor) {}

    record OfGraph(String graph, boolean force) {}

    record OfFolder(String folderId) {}

    record Attach(String taskId, Optional<String> folder, Optional<String> graph, boolean write, boolean detach) {}

    record Attached(String taskId, JsonNode uses, JsonNode warnings) {}

    private final CatalogService catalog;

    KnowledgeTools(CatalogService catalog) {
        this.catalog = catalog;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(
                        "read_folder",
                        OfFolder.class,
                        (call, folder) -> catalog.get(call.caller(), ResourceKind.FOLDER, folder.folderId())
                                .without("operations")),
                BuiltInTool.of(
                        "list_graphs",
                        Listing.class,
                        (call, page) -> catalog.list(call.caller(), ResourceKind.GRAPH, Paging.from(page.cursor()))),
                BuiltInTool.of(
                                "create_graph",
                                ObjectNode.class,
                                (call, keys) -> catalog.create(call.caller(), ResourceKind.GRAPH, keys, false)
                                        .without("operations"))
                        .shownAt(GRAPH_PAGE),
                BuiltInTool.of(
                                "update_graph",
                                ObjectNode.class,
                                (call, keys) -> catalog.change(
                                                call.caller(),
                                                graph(keys.remove("graph").asText()),
                                                keys,
                                                new EditOptions())
                                        .without("operations"))
                        .shownAt(GRAPH_PAGE),
                BuiltInTool.of(
                        "delete_graph",
                        OfGraph.class,
                        (call, doomed) -> catalog.delete(call.caller(), graph(doomed.graph()), doomed.force(), false)),
                BuiltInTool.of("attach_knowledge", Attach.class, this::attach).shownAt("/tasks/{task_id}"));
    }

    private static CatalogService.Locator graph(String reference) {
        return new CatalogService.Locator(ResourceKind.GRAPH, reference, null);
    }

    private Attached attach(BuiltInCall call, Attach wanted) {
        if (wanted.folder().isEmpty() && wanted.graph().isEmpty()) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "Give a 'folder' or a 'graph'.");
        }
        ObjectNode task = catalog.get(call.caller(), ResourceKind.TASK, wanted.taskId());
        ObjectNode uses = task.withObjectProperty("uses");
        Map.of("folders", wanted.folder(), "graphs", wanted.graph())
                .forEach((kind, given) -> given.ifPresent(name -> {
                    ArrayNode bound = uses.withArrayProperty(kind)
                            .removeIf(binding -> binding.path("name")
                                    .asText(binding.asText())
                                    .equals(name));
                    if (!wanted.detach()) {
                        bound.addObject().put("name", name).put("tools", wanted.write() ? "all" : "read");
                    }
                }));
        String id = task.path("id").asText();
        ObjectNode saved = catalog.change(
                call.caller(),
                new CatalogService.Locator(
                        ResourceKind.TASK, id, task.path("version").asLong()),
                Json.object().set("uses", uses),
                new EditOptions());
        return new Attached(id, saved.path("uses"), saved.path("warnings"));
    }
}
