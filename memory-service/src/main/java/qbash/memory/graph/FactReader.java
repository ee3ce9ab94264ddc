package qbash.memory.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.GraphKey;
import qbash.memory.storage.Page;

/** Finds facts. Only the review's own list shows those that nobody has accepted. */
@Singleton
class FactReader {
    private static final int DEFAULT_LIMIT = 50;

    /** The arguments of all three. */
    record Query(
            @Nullable String name,
            @Nullable String type,
            @Nullable Integer depth,
            @Nullable String query,
            @Nullable String from,
            @Nullable String relation,
            @Nullable String to,
            @Nullable LocalDate at,
            boolean history,
            @Nullable String status,
            @Nullable Integer limit,
            @Nullable String cursor) {
        @Nullable
        LocalDate day() {
            return history ? null : requireNonNullElseGet(at, () -> LocalDate.now(ZoneOffset.UTC));
        }

        int size() {
            return requireNonNullElse(limit, DEFAULT_LIMIT);
        }

        long after() {
            return cursor == null ? 0 : Page.position(cursor, Long::parseLong);
        }
    }

    record Neighbors(List<Fact> results, boolean truncated) {}

    private final EntityRepository entities;
    private final FactRepository facts;

    FactReader(EntityRepository entities, FactRepository facts) {
        this.entities = entities;
        this.facts = facts;
    }

    Page<Fact> query(GraphKey graph, Query query) {
        FactRepository.Filter filter = new FactRepository.Filter(
                query.relation(),
                query.day(),
                query.from() == null ? null : entities.named(graph, query.from(), null),
                query.to() == null ? null : entities.named(graph, query.to(), null),
                query.query());
        return page(facts.matching(graph, filter, query.after(), query.size() + 1), query);
    }

    Page<Fact> byStatus(GraphKey graph, Query query) {
        String wanted = requireNonNullElse(query.status(), "proposed");
        boolean flagged = wanted.equals("flagged");
        Fact.Status status = flagged ? Fact.Status.ACCEPTED : Fact.Status.valueOf(wanted.toUpperCase(Locale.ROOT));
        return page(facts.byStatus(graph, status, flagged, query.after(), query.size() + 1), query);
    }

    private static Page<Fact> page(List<FactRepository.Row> rows, Query query) {
        Page<FactRepository.Row> page = Page.of(rows, query.size(), last -> Long.toString(last.number()));
        return new Page<>(page.results().stream().map(FactRepository.Row::view).toList(), page.cursor());
    }

    /** Breadth first, so that a limit leaves out the farthest. */
    Neighbors neighbors(GraphKey graph, Query query) {
        List<FactRepository.Row> found = new ArrayList<>();
        Set<Long> done = new HashSet<>();
        List<Long> reached = entities.named(graph, requireNonNull(query.name()), query.type());
        for (int hop = 0;
                hop < requireNonNullElse(query.depth(), 1) && !reached.isEmpty() && found.size() <= query.size();
                hop++) {
            List<FactRepository.Row> next =
                    facts.touching(reached, done, query.relation(), query.day(), query.size() + 1 - found.size());
            found.addAll(next);
            done.addAll(reached);
            reached = next.stream()
                    .flatMap(row -> Stream.of(row.fromId(), row.toId()))
                    .distinct()
                    .filter(id -> !done.contains(id))
                    .toList();
        }
        return new Neighbors(
                found.stream().limit(query.size()).map(FactRepository.Row::view).toList(), found.size() > query.size());
    }
}
