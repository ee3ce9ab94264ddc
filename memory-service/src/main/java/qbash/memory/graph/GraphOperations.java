package qbash.memory.graph;

import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.GraphDefinitionApi;
import qbash.contracts.memory.GraphKey;
import qbash.contracts.operation.Invocation;
import qbash.memory.document.Author;
import qbash.memory.storage.Page;
import qbash.runtime.transport.ServiceClientFactory;

/** Carries out a graph's operations. */
@Singleton
public class GraphOperations {
    record Status(
            long proposed,
            long flagged,
            long unreadDocuments,
            @Nullable String modelError) {}

    private final GraphDefinitionApi registry;
    private final GraphRepository graphs;
    private final EntityRepository entities;
    private final FactRepository facts;
    private final ExtractionRepository extractions;
    private final FactReader reader;
    private final FactWriter writer;

    GraphOperations(
            ServiceClientFactory clients,
            GraphRepository graphs,
            EntityRepository entities,
            FactRepository facts,
            ExtractionRepository extractions,
            FactReader reader,
            FactWriter writer) {
        this.registry = clients.blocking(GraphDefinitionApi.class);
        this.graphs = graphs;
        this.entities = entities;
        this.facts = facts;
        this.extractions = extractions;
        this.reader = reader;
        this.writer = writer;
    }

    public Object execute(Invocation call) {
        GraphKey graph =
                new GraphKey(call.caller().organizationId(), call.source().resourceId());
        return switch (call.operation()) {
            case "graph_query" -> reader.query(graph, call.read(FactReader.Query.class));
            case "graph_neighbors" -> reader.neighbors(graph, call.read(FactReader.Query.class));
            case "graph_list_facts" -> reader.byStatus(graph, call.read(FactReader.Query.class));
            case "graph_list_entities" ->
                entities.list(
                        graph,
                        call.arguments().path("query").asText(),
                        call.arguments().path("cursor").textValue());
            case "graph_status" -> status(graph);
            case "graph_propose" ->
                new Page<>(
                        writer.propose(
                                graph,
                                definitionOf(graph),
                                Author.of(call),
                                call.read(FactWriter.Proposals.class).facts()),
                        null);
            case "graph_review" ->
                new Page<>(
                        writer.review(
                                graph,
                                definitionOf(graph).schema(),
                                call.caller().personId(),
                                call.read(FactWriter.Review.class)),
                        null);
            case "graph_merge" -> writer.merge(graph, call.read(FactWriter.Merge.class));
            default ->
                throw new QbashException(ErrorCode.UNKNOWN_TOOL, "A graph has no operation " + call.operation() + ".");
        };
    }

    private Status status(GraphKey graph) {
        GraphDefinitionApi.Definition definition = definitionOf(graph);
        FactRepository.Counts waiting = facts.countWaiting(graph);
        return new Status(
                waiting.proposed(),
                waiting.flagged(),
                definition.proposer() == null ? 0 : extractions.countUnread(graph, definition),
                graphs.modelError(graph).orElse(null));
    }

    private GraphDefinitionApi.Definition definitionOf(GraphKey graph) {
        return registry.find(graph)
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "The graph has just been deleted."));
    }
}
