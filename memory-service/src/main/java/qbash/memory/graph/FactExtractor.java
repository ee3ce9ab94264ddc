package qbash.memory.graph;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.GraphDefinitionApi;
import qbash.contracts.memory.GraphKey;
import qbash.contracts.operation.CallContext;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.service.Caller;
import qbash.contracts.text.StoredText;
import qbash.memory.document.Author;
import qbash.memory.document.DocumentRepository;
import qbash.memory.passage.Passage;
import qbash.memory.passage.PassageCutter;
import qbash.memory.storage.PollingWorker;
import qbash.runtime.concurrent.WorkerPool;
import qbash.runtime.transport.ServiceClientFactory;

/** Has each graph's model read what is new in its folders, and propose the facts there. Graphs take turns. */
@Singleton
public class FactExtractor {
    private static final String FAILURE_MESSAGE = "A graph's model has not read its documents yet.";
    private static final int AT_ONCE = 2;
    private static final int DOCUMENTS_AT_ONCE = 50;
    private static final int PASSAGES_PER_CALL = 5;
    private static final Duration TURN = Duration.ofMinutes(1);
    private static final Duration WHEN_IDLE = Duration.ofSeconds(10);
    private static final Duration AFTER_A_FAILURE = Duration.ofMinutes(1);

    private final GraphDefinitionApi registry;
    private final PipelineApi pipeline;
    private final GraphRepository graphs;
    private final ExtractionRepository extractions;
    private final DocumentRepository documents;
    private final FactWriter writer;
    private final WorkerPool workers = new WorkerPool(AT_ONCE);
    private final PollingWorker poller =
            new PollingWorker("graphs", Duration.ofSeconds(5), FAILURE_MESSAGE, this::step);

    FactExtractor(
            ServiceClientFactory clients,
            GraphRepository graphs,
            ExtractionRepository extractions,
            DocumentRepository documents,
            FactWriter writer) {
        this.registry = clients.blocking(GraphDefinitionApi.class);
        this.pipeline = clients.blocking(PipelineApi.class);
        this.graphs = graphs;
        this.extractions = extractions;
        this.documents = documents;
        this.writer = writer;
    }

    void start(@Observes StartupEvent event) {
        poller.start();
    }

    void stop(@Observes ShutdownEvent event) {
        poller.stop();
    }

    public void wake() {
        poller.wake();
    }

    private boolean step() {
        workers.fill(FAILURE_MESSAGE, graphs::claimDue, this::takeTurn);
        return false;
    }

    private void takeTurn(GraphRepository.Claim claim) {
        try {
            Optional<GraphDefinitionApi.Definition> definition = registry.find(claim.key())
                    .filter(found -> found.proposer() != null
                            && !found.schema().relations().isEmpty());
            graphs.release(
                    claim,
                    definition
                            .map(found -> readSome(claim.key(), found) ? Duration.ZERO : WHEN_IDLE)
                            .orElse(null));
        } catch (QbashException failure) {
            graphs.noteModelError(claim.key(), StoredText.clean(failure.getMessage(), 1_000));
            graphs.release(claim, AFTER_A_FAILURE);
        }
        poller.wake();
    }

    /** Returns whether there was any. */
    private boolean readSome(GraphKey graph, GraphDefinitionApi.Definition definition) {
        Instant end = Instant.now().plus(TURN);
        List<ExtractionRepository.CitedDocument> unread =
                new ArrayList<>(extractions.unread(graph, definition, DOCUMENTS_AT_ONCE));
        // One that the provider always refuses must not stay ahead of the rest.
        Collections.shuffle(unread);
        unread.stream()
                .takeWhile(_ -> Instant.now().isBefore(end))
                .forEach(document -> read(graph, definition, document, end));
        return !unread.isEmpty();
    }

    /** An edit costs only the passages that it has changed. */
    private void read(
            GraphKey graph,
            GraphDefinitionApi.Definition definition,
            ExtractionRepository.CitedDocument document,
            Instant end) {
        List<Passage> passages =
                PassageCutter.cut(document.name(), documents.content(document.id(), document.version()));
        Set<UUID> done = new HashSet<>(extractions.passagesRead(graph, definition, document.id()));
        done.retainAll(passages.stream().map(FactExtractor::digestOf).collect(Collectors.toSet()));
        List<List<Passage>> calls = passages.stream()
                .filter(passage -> !passage.text().isEmpty() && !done.contains(digestOf(passage)))
                .gather(Gatherers.windowFixed(PASSAGES_PER_CALL))
                .toList();
        for (List<Passage> some : calls) {
            if (Instant.now().isAfter(end)) {
                return;
            }
            propose(graph, definition, document, some);
            some.forEach(passage -> done.add(digestOf(passage)));
            extractions.noteRead(graph, definition, document, done, false);
        }
        extractions.noteRead(graph, definition, document, done, true);
    }

    /** A text that the model gets wrong is passed over, or it would hold up all the others, at a cost. */
    private void propose(
            GraphKey graph,
            GraphDefinitionApi.Definition definition,
            ExtractionRepository.CitedDocument document,
            List<Passage> passages) {
        Caller proposer = requireNonNull(definition.proposer());
        FactPrompt prompt = new FactPrompt(definition.schema(), document, passages);
        Optional<List<Proposal>> facts = prompt.read(pipeline.askFolderModel(
                new PipelineApi.FolderModelCall(CallContext.unattended(proposer), graph.graphId(), prompt.request())));
        facts.ifPresent(
                found -> writer.store(graph, definition, new Author(proposer.personId(), null, 0), found, true));
        graphs.noteModelError(
                graph,
                facts.isPresent()
                        ? null
                        : "The model gave no list of facts for a part of '%s', so that part was passed over."
                                .formatted(document.name()));
    }

    private static UUID digestOf(Passage passage) {
        return passage.digest("");
    }
}
