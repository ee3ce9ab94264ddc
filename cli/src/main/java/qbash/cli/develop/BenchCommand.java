package qbash.cli.develop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmarks themselves are Python, in {@code system-tests/bench}. They check these options. */
@Command(
        name = "bench",
        description =
                "Measure an installation of its own against the targets. Fails if one is missed. Each takes 3 to 9 minutes, and memory 50.",
        footer = "%nIt leaves your own installation alone.")
public final class BenchCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "BENCHMARK",
            description =
                    "Which to run: connector, tasks, runners, growth, waiting, code, footprint, broker, hosting, graph, sync, guardrails, detection, memory. "
                            + "By default all, but detection only by name, and memory only with --cranfield.")
    private List<String> benchmarks = new ArrayList<>();

    @Option(
            names = "--cranfield",
            paramLabel = "DIR",
            description = "The Cranfield collection, as documents.jsonl and queries.jsonl. Needed for memory.")
    private @Nullable Path cranfield;

    @Option(
            names = "--collection",
            paramLabel = "DIR",
            description = "Another collection in that form, for memory with --against. Repeatable.")
    private List<Path> collections = new ArrayList<>();

    @Option(
            names = "--sentences",
            paramLabel = "FILE",
            description = "Labelled sentences in the form of presidio-research. Needed for detection.")
    private @Nullable Path sentences;

    @Option(
            names = "--part",
            paramLabel = "PART",
            split = ",",
            description = "Only these parts of memory: quality, peer, scale, indexing.")
    private List<String> parts = new ArrayList<>();

    @Option(
            names = "--documents",
            paramLabel = "COUNT",
            description = "The largest folder's size, for a trial with fewer than 100000.")
    private @Nullable Integer documents;

    @Option(
            names = "--against",
            paramLabel = "DIR",
            description =
                    "Another checkout, such as one of the last release. connector, tasks and memory then run beside it, in place of the peers.")
    private @Nullable Path against;

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(benchmarks);
        parts.forEach(part -> arguments.add("--part=" + part));
        collections.forEach(folder -> arguments.add("--collection=" + folder.toAbsolutePath()));
        if (cranfield != null) {
            arguments.add("--cranfield=" + cranfield.toAbsolutePath());
        }
        if (sentences != null) {
            arguments.add("--sentences=" + sentences.toAbsolutePath());
        }
        if (against != null) {
            arguments.add("--against=" + against.toAbsolutePath());
        }
        if (documents != null) {
            arguments.add("--documents=" + documents);
        }
        return new DevTools().bench(arguments);
    }
}
