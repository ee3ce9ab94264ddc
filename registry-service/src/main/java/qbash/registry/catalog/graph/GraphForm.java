package qbash.registry.catalog.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonSchema;
import qbash.contracts.memory.GraphSchema;
import qbash.registry.catalog.folder.FolderChangeNotifier;
import qbash.registry.catalog.folder.FolderModelService;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;

@Singleton
class GraphForm implements ResourceForm<Graph> {
    private final ResourceRepository resources;
    private final FolderModelService models;
    private final FolderChangeNotifier notices;

    GraphForm(ResourceRepository resources, FolderModelService models, FolderChangeNotifier notices) {
        this.resources = resources;
        this.models = models;
        this.notices = notices;
    }

    @Override
    public ResourceKind kind() {
        return ResourceKind.GRAPH;
    }

    @Override
    public Graph create(Member owner) {
        return new Graph(owner);
    }

    @Override
    public void define(Graph graph, Draft draft, Edit edit, ValidationContext validation) {
        Map<String, Object> before = graph.settings();
        GraphSchema schema = draft.as(GraphSchema.class);
        check(schema, validation);
        models.define(graph, draft.values().path("model"), edit, validation.at("model"));
        List<JsonNode> listed = draft.values().path("folders").valueStream().toList();
        List<Delegation> folders = new ArrayList<>();
        validation.rejectRepeats("folders", listed, GraphForm::nameOf);
        validation.each(
                "folders",
                listed,
                (given, at) -> resources
                        .refer(ResourceKind.FOLDER, nameOf(given), graph, edit.editor(), at)
                        .ifPresent(folder -> {
                            UUID earlier = graph.definition.folders().stream()
                                    .filter(held -> held.resourceId().equals(folder.id()))
                                    .map(Delegation::delegatorId)
                                    .findFirst()
                                    .orElse(edit.editor().personId());
                            folders.add(new Delegation(
                                    folder.id(),
                                    edit.delegator(given.path("bound_by").textValue(), earlier, at.at("bound_by"))));
                        }));
        graph.definition =
                new Graph.Definition(schema, draft.values().path("review").asBoolean(true), List.copyOf(folders));
        if (!Stream.of("entities", "relations", "model")
                .allMatch(
                        key -> Objects.equals(before.get(key), graph.settings().get(key)))) {
            folders.stream()
                    .map(folder -> resources.findById(folder.resourceId()))
                    .filter(folder -> !folder.allows(edit.editor(), Permission.USE))
                    .forEach(folder ->
                            validation.forbid("to change what this graph takes from %s, you need to be able to read it"
                                    .formatted(folder)));
        }
        if (!before.equals(graph.settings())) {
            notices.add(graph, false, edit);
        }
    }

    private static String nameOf(JsonNode folder) {
        return folder.path("name").asText(folder.asText());
    }

    private static void check(GraphSchema schema, ValidationContext validation) {
        schema.entities()
                .forEach((type, properties) -> JsonSchema.faultOf(properties)
                        .ifPresent(fault -> validation.at("entities").at(type).reject("is no JSON Schema: " + fault)));
        schema.relations()
                .forEach((name, relation) -> Map.of("from", relation.from(), "to", relation.to())
                        .forEach((end, type) -> {
                            if (!schema.entities().containsKey(type)) {
                                validation
                                        .at("relations")
                                        .at(name)
                                        .at(end)
                                        .reject("'%s' is not among the graph's entities".formatted(type));
                            }
                        }));
    }

    @Override
    public ObjectNode describe(Graph graph, DelegatorNames delegators) {
        ObjectNode definition = summarize(graph);
        definition.set(
                "folders",
                Json.tree(graph.definition.folders().stream()
                        .map(folder -> models.describe(folder, delegators))
                        .toList()));
        models.describe(graph, delegators).ifPresent(model -> definition.set("model", model));
        return definition;
    }

    @Override
    public ObjectNode summarize(Graph graph) {
        return Json.object(graph.schema()).put("review", graph.definition.review());
    }

    @Override
    public void restore(Graph graph, Edit edit, ValidationContext validation) {
        notices.add(graph, false, edit);
    }

    @Override
    public void release(Graph graph, Edit edit, ValidationContext validation) {
        notices.add(graph, true, edit);
    }
}
