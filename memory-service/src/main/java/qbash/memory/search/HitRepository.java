package qbash.memory.search;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.json.JsonText;
import qbash.memory.embedding.NeighbourRepository;
import qbash.memory.folder.Folder;
import qbash.memory.storage.Page;
import qbash.memory.words.KeywordQuery;
import qbash.runtime.storage.Sql;

/** Shows each match by its best passage: one with the whole query, the closest in meaning, or the one with the rarest words. */
@Singleton
class HitRepository {
    private static final UUID NO_PASSAGE = new UUID(0, 0);

    record Row(
            int number,
            UUID id,
            String name,
            String metadata,
            int version,
            Instant updatedAt,
            String heading,
            String text,
            int offset) {}

    @SuppressWarnings("ArrayRecordComponent") // rows are never compared
    record Candidate(int number, String[] terms, double likeness) {}

    private final Sql sql;

    HitRepository(Sql sql) {
        this.sql = sql;
    }

    Page<Hit> show(Folder folder, KeywordQuery query, Map<String, Double> weights, Page<Match> page) {
        List<Match> matches = page.results();
        Map<Integer, Row> rows = sql
                .list(
                        Row.class,
                        """
                        select number, id, name, cast(metadata as text), version, updated_at, heading, text,
                            greatest(0, strpos(case when has_appended_text
                                then content || (select string_agg(a.text, '' order by a.version) from appended_text a where a.document_id = id)
                                else content end, substr(text, repeated + 1)) - 1)
                        from unnest(?1, ?2, ?3) as found(number, exact, closest) join document using (number), lateral (
                            select heading, text, repeated from passage where document_id = id
                            order by exact and strpos(lower(text), lower(?4)) > 0 desc, digest = closest desc,
                                (select coalesce(sum(weight), 0) from unnest(?5, ?6) as asked(term, weight) where term = any(terms)) desc,
                                position
                            limit 1) best
                        where folder_id = ?7 and not archived
                        """,
                        matches.stream().map(Match::number).toArray(Integer[]::new),
                        matches.stream().map(Match::exact).toArray(Boolean[]::new),
                        matches.stream()
                                .map(match -> match.closest() == null
                                        ? NO_PASSAGE
                                        : match.closest().digest())
                                .toArray(UUID[]::new),
                        query.text(),
                        weights.keySet().toArray(String[]::new),
                        weights.values().toArray(Double[]::new),
                        folder.id())
                .stream()
                .collect(Collectors.toMap(Row::number, row -> row));
        // One that has just been archived or deleted has no row.
        return new Page<>(
                matches.stream()
                        .flatMap(match ->
                                Stream.ofNullable(rows.get(match.number())).map(row -> hit(match, row)))
                        .toList(),
                page.cursor());
    }

    /** The words of each of these passages, and its similarity to the weighted mean of them all. */
    List<Candidate> compare(Folder folder, List<NeighbourRepository.Neighbour> passages, List<Double> weights) {
        return sql.list(
                Candidate.class,
                """
                with pool as materialized (
                    select number, weight, e.vector, (select terms from passage p where p.document_id = id and p.digest = given.digest limit 1)
                    from unnest(?1, ?2, ?3) as given(number, digest, weight) join document d using (number)
                        join embedding e on e.document_id = id and e.digest = given.digest
                    where d.folder_id = ?4 and e.vector is not null),
                best as materialized (select weight, vector from pool where weight > 0)
                select number, coalesce(terms, '{}'), (select coalesce(-sum(best.weight * (best.vector <#> pool.vector)), 0) from best) from pool
                """,
                passages.stream().map(NeighbourRepository.Neighbour::number).toArray(Integer[]::new),
                passages.stream().map(NeighbourRepository.Neighbour::digest).toArray(UUID[]::new),
                weights.toArray(Double[]::new),
                folder.id());
    }

    private static Hit hit(Match match, Row row) {
        return new Hit(
                row.id(),
                row.name(),
                new JsonText(row.metadata()),
                row.version(),
                row.updatedAt(),
                match.score(),
                match.exact(),
                match.closest() == null ? null : Math.min(1, match.closest().similarity()),
                row.heading(),
                row.text(),
                row.offset());
    }
}
