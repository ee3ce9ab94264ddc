package qbash.cli.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TablePrinter;
import qbash.contracts.json.Json;

@Command(name = "graph", description = "Read and review graphs' facts. Define graphs in a manifest.")
public final class GraphCommand {
    private static final String[] FACT = {"fact_id", "from/name", "relation", "to/name", "source/document", "flag"};

    @Command(description = "List those that you may read.")
    void list(@Mixin Output output) {
        output.table(QbashClient.connect().list("/graphs?limit=1000"), "name", "owner", "permission", "updated_at");
    }

    @Command(description = "List a graph's facts. By default, those that wait for review.")
    void facts(
            @Parameters(paramLabel = "GRAPH") String graph,
            @Option(
                            names = "--status",
                            defaultValue = "proposed",
                            paramLabel = "STATUS",
                            description = "proposed, flagged, accepted or rejected.")
                    String status,
            @Mixin Output output) {
        output.table(
                QbashClient.connect().list(path(graph) + "/facts?limit=200&status=" + QbashClient.segment(status)),
                FACT);
    }

    @Command(description = "List the accepted facts around an entity.")
    void neighbors(
            @Parameters(paramLabel = "GRAPH") String graph,
            @Parameters(paramLabel = "ENTITY") String entity,
            @Option(names = "--depth", defaultValue = "1", paramLabel = "N") int depth,
            @Mixin Output output) {
        JsonNode found = QbashClient.connect()
                .get(
                        "%s/neighbors?limit=200&depth=%d&name=%s"
                                .formatted(path(graph), depth, QbashClient.segment(entity)),
                        JsonNode.class);
        output.table(found, FACT);
        if (found.path("truncated").asBoolean()) {
            System.err.println("These are only the nearest.");
        }
    }

    @Command(description = "Accept facts, or clear their flags.")
    void accept(
            @Parameters(index = "0", paramLabel = "GRAPH") String graph,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "FACT_ID") List<String> facts,
            @Option(names = "--until", paramLabel = "YYYY-MM-DD", description = "The last day on which they were true.")
                    @Nullable
                    String until) {
        ObjectNode decision = Json.object().put("decision", "accept");
        review(graph, facts, until == null ? decision : decision.put("valid_until", until));
    }

    @Command(description = "Reject facts.")
    void reject(
            @Parameters(index = "0", paramLabel = "GRAPH") String graph,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "FACT_ID") List<String> facts,
            @Option(names = "--erase", description = "Keep nothing of them. They can then be proposed again.")
                    boolean erase) {
        review(graph, facts, Json.object().put("decision", erase ? "delete" : "reject"));
    }

    private static void review(String graph, List<String> facts, ObjectNode decision) {
        TablePrinter.print(
                QbashClient.connect()
                        .post(path(graph) + "/reviews", decision.set("fact_ids", Json.tree(facts)), JsonNode.class),
                "fact_id",
                "status");
    }

    @Command(description = "Merge a duplicate entity into another of its type, for good.")
    void merge(
            @Parameters(paramLabel = "GRAPH") String graph,
            @Parameters(paramLabel = "TYPE") String type,
            @Parameters(paramLabel = "DUPLICATE") String duplicate,
            @Parameters(paramLabel = "INTO") String into) {
        QbashClient.connect()
                .post(
                        path(graph) + "/merges",
                        Map.of(
                                "duplicate",
                                Map.of("type", type, "name", duplicate),
                                "into",
                                Map.of("type", type, "name", into)),
                        JsonNode.class);
    }

    private static String path(String graph) {
        return "/graphs/" + QbashClient.segment(graph);
    }
}
