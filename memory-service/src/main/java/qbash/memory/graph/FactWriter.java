package qbash.memory.graph;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.memory.GraphDefinitionApi;
import qbash.contracts.memory.GraphKey;
import qbash.contracts.memory.GraphSchema;
import qbash.contracts.text.Urls;
import qbash.memory.document.Author;
import qbash.memory.document.DocumentRepository;
import qbash.memory.words.TextAnalyzer;

/** Proposes and reviews facts, and merges entities. */
@Singleton
class FactWriter {
    record Proposals(List<Proposal> facts) {}

    record Review(
            List<UUID> factIds, Decision decision, @Nullable LocalDate validUntil) {}

    record Merge(Entity duplicate, Entity into) {}

    enum Decision {
        ACCEPT,
        REJECT,
        DELETE
    }

    private final GraphRepository graphs;
    private final EntityRepository entities;
    private final FactRepository facts;
    private final ExtractionRepository cited;
    private final DocumentRepository documents;

    FactWriter(
            GraphRepository graphs,
            EntityRepository entities,
            FactRepository facts,
            ExtractionRepository cited,
            DocumentRepository documents) {
        this.graphs = graphs;
        this.entities = entities;
        this.facts = facts;
        this.cited = cited;
        this.documents = documents;
    }

    List<Fact.State> propose(
            GraphKey graph, GraphDefinitionApi.Definition definition, Author author, List<Proposal> given) {
        List<Violation> faults = new ArrayList<>();
        List<Proposal> checked = new ArrayList<>();
        CitationCheck citations = new CitationCheck(graph, definition);
        for (Proposal fact : given) {
            String pointer = "/facts/" + checked.size();
            Consumer<Violation> refuse = fault -> faults.add(new Violation(pointer + fault.pointer(), fault.detail()));
            fact.faults(definition.schema()).forEach(refuse);
            checked.add(fact.source() == null ? fact : fact.citing(citations.check(fact.source(), refuse)));
        }
        if (!faults.isEmpty()) {
            List<Violation> first = faults.stream().limit(10).toList();
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "Nothing was proposed: " + Violation.join(first) + ".", first);
        }
        return store(graph, definition, author, checked, false);
    }

    private final class CitationCheck {
        private final GraphKey graph;
        private final GraphDefinitionApi.Definition definition;

        /** Facts that follow one another often cite the same document. */
        private ExtractionRepository.@Nullable CitedDocument latest;

        private String latestText = "";

        CitationCheck(GraphKey graph, GraphDefinitionApi.Definition definition) {
            this.graph = graph;
            this.definition = definition;
        }

        Citation check(Citation given, Consumer<Violation> refuse) {
            if (given.memoryId() == null) {
                if (given.url() != null && Urls.parse(given.url()).isEmpty()) {
                    refuse.accept(new Violation("/source/url", "must be an http or https URL"));
                }
                return given;
            }
            ExtractionRepository.CitedDocument document =
                    cited.find(graph, definition, given.memoryId()).orElse(null);
            if (document == null) {
                refuse.accept(new Violation(
                        "/source/memory_id",
                        "is no document in the graph's folders; its owner can add the folder, or you can give a url"));
                return given;
            }
            if (!document.equals(latest)) {
                latest = document;
                latestText = TextAnalyzer.fold(documents.content(document.id(), document.version()));
            }
            String passage = requireNonNullElse(given.passage(), "");
            if (!Citation.isIn(latestText, passage)) {
                refuse.accept(new Violation(
                        "/source/passage", "must be text that '%s' has, word for word".formatted(document.name())));
            }
            return document.cite(passage);
        }
    }

    /** They have been checked. */
    List<Fact.State> store(
            GraphKey graph,
            GraphDefinitionApi.Definition definition,
            Author author,
            List<Proposal> proposals,
            boolean byModel) {
        return graphs.withLock(
                graph,
                () -> proposals.stream()
                        .map(fact -> {
                            long fromId = entities.findOrCreate(graph, fact.from());
                            long toId = entities.findOrCreate(graph, fact.to());
                            return facts.findSame(fromId, fact, toId).orElseGet(() -> {
                                UUID id = facts.insert(graph, fromId, fact, toId, author, byModel);
                                if (definition.review()) {
                                    return new Fact.State(id, Fact.Status.PROPOSED);
                                }
                                entities.addProperties(fromId, fact.from());
                                entities.addProperties(toId, fact.to());
                                facts.accept(id, null, null);
                                return new Fact.State(id, Fact.Status.ACCEPTED);
                            });
                        })
                        .toList());
    }

    List<Fact.State> review(GraphKey graph, GraphSchema schema, UUID reviewerId, Review review) {
        return graphs.withLock(graph, () -> {
            List<FactRepository.Row> found = facts.byIds(graph, review.factIds());
            if (found.size() < Set.copyOf(review.factIds()).size()) {
                throw new QbashException(
                        ErrorCode.NOT_FOUND, "Nothing was changed: the graph has no fact with one of these ids.");
            }
            Fact.Status status = switch (review.decision()) {
                case ACCEPT -> {
                    found.forEach(row -> accept(row, schema, reviewerId, review.validUntil()));
                    yield Fact.Status.ACCEPTED;
                }
                case REJECT -> {
                    found.forEach(row -> facts.reject(row.id(), reviewerId));
                    yield Fact.Status.REJECTED;
                }
                case DELETE -> {
                    found.forEach(row -> facts.delete(row.id()));
                    entities.deleteIfUnused(endsOf(found.stream()));
                    yield Fact.Status.DELETED;
                }
            };
            if (status != Fact.Status.ACCEPTED) {
                entities.resetProperties(
                        endsOf(found.stream().filter(row -> row.view().status() == Fact.Status.ACCEPTED)));
            }
            return review.factIds().stream()
                    .map(id -> new Fact.State(id, status))
                    .toList();
        });
    }

    private static List<Long> endsOf(Stream<FactRepository.Row> rows) {
        return rows.flatMap(row -> Stream.of(row.fromId(), row.toId())).toList();
    }

    /** The schema may have changed since it was proposed. */
    private void accept(FactRepository.Row row, GraphSchema schema, UUID reviewerId, @Nullable LocalDate validUntil) {
        Fact fact = row.view();
        boolean isNew = fact.status() != Fact.Status.ACCEPTED;
        List<Violation> faults = new Proposal(
                        fact.from(), fact.relation(), fact.to(), fact.validFrom(), validUntil, null)
                .faults(schema)
                .filter(fault -> isNew || fault.pointer().equals("/valid_until"))
                .toList();
        if (!faults.isEmpty()) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "Nothing was changed, since '%s %s %s' cannot be accepted: %s."
                            .formatted(
                                    fact.from().name(),
                                    fact.relation(),
                                    fact.to().name(),
                                    Violation.join(faults)));
        }
        if (isNew) {
            entities.addProperties(row.fromId(), fact.from());
            entities.addProperties(row.toId(), fact.to());
        }
        facts.accept(row.id(), reviewerId, validUntil);
    }

    Entity merge(GraphKey graph, Merge merge) {
        return graphs.withLock(graph, () -> {
            long duplicate = require(graph, merge.duplicate());
            long into = require(graph, merge.into());
            if (duplicate == into
                    || !merge.duplicate().type().equals(merge.into().type())) {
                throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "Give two different entities of one type.");
            }
            return entities.merge(duplicate, into);
        });
    }

    private long require(GraphKey graph, Entity entity) {
        return entities.named(graph, entity.name(), entity.type()).stream()
                .findFirst()
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The graph has no %s named '%s'.".formatted(entity.type(), entity.name())));
    }
}
