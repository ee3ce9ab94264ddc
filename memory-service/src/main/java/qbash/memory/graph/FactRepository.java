package qbash.memory.graph;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.GraphKey;
import qbash.memory.document.Author;
import qbash.memory.document.ContentChanged;
import qbash.runtime.storage.Sql;

/** Facts, with the entities at their ends. Change them under the graph's lock. */
@Singleton
class FactRepository {
    /** It takes the rows to show, as a query of {@code graph_fact}. */
    private static final String SHOWN = """
            select f.number, f.id, from_id, a.type, a.name, cast(case when status = 'ACCEPTED' then a.properties else from_properties end as text), relation,
                to_id, b.type, b.name, cast(case when status = 'ACCEPTED' then b.properties else to_properties end as text),
                status, cast(valid_from as text), cast(valid_until as text), folder_id, document_id, document_name, document_version, passage, url,
                flag, proposed_by, by_model, execution_id, proposed_at, reviewed_by, reviewed_at
            from (%s) f join graph_entity a on a.id = from_id join graph_entity b on b.id = to_id order by f.number
            """;

    /** By relation and day, either of which may be null. */
    private static final String HOLDS = """
            status = 'ACCEPTED' and relation = coalesce(?1, relation)
                and coalesce(valid_from <= cast(?2 as date), true) and coalesce(valid_until >= cast(?2 as date), true)""";

    record Row(
            long number,
            UUID id,
            long fromId,
            String fromType,
            String fromName,
            String fromProperties,
            String relation,
            long toId,
            String toType,
            String toName,
            String toProperties,
            String status,
            @Nullable String validFrom,
            @Nullable String validUntil,
            @Nullable UUID folderId,
            @Nullable UUID documentId,
            @Nullable String documentName,
            @Nullable Integer documentVersion,
            @Nullable String passage,
            @Nullable String url,
            @Nullable String flag,
            UUID proposedBy,
            boolean byModel,
            @Nullable UUID executionId,
            Instant proposedAt,
            @Nullable UUID reviewedBy,
            @Nullable Instant reviewedAt) {
        Fact view() {
            Citation source = new Citation(folderId, documentId, documentName, documentVersion, passage, url);
            return new Fact(
                    id,
                    Entity.stored(fromType, fromName, fromProperties),
                    relation,
                    Entity.stored(toType, toName, toProperties),
                    Fact.Status.valueOf(status),
                    validFrom == null ? null : LocalDate.parse(validFrom),
                    validUntil == null ? null : LocalDate.parse(validUntil),
                    source.equals(Citation.NONE) ? null : source,
                    flag == null ? null : Fact.Flag.valueOf(flag),
                    proposedBy,
                    byModel,
                    executionId,
                    proposedAt,
                    reviewedBy,
                    reviewedAt);
        }
    }

    /** Accepted facts. Each part that is null lets all through. */
    record Filter(
            @Nullable String relation,
            @Nullable LocalDate day,
            @Nullable List<Long> fromIds,
            @Nullable List<Long> toIds,
            @Nullable String namePart) {}

    record Existing(UUID id, String status) {}

    record Counts(long proposed, long flagged) {}

    private final Sql sql;

    FactRepository(Sql sql) {
        this.sql = sql;
    }

    /**
     * The same claim, whatever its source, unless that would renew a flagged fact. One that gives no dates says nothing new of a
     * fact that has some and has not ended.
     */
    Optional<Fact.State> findSame(long fromId, Proposal fact, long toId) {
        return sql.find(
                        Existing.class,
                        """
                select id, status from graph_fact where from_id = ?1 and relation = ?2 and to_id = ?3
                    and coalesce(cast(?4 as date), valid_from) is not distinct from valid_from and valid_until is not distinct from cast(?5 as date)
                  and from_properties @> cast(?6 as jsonb) and to_properties @> cast(?7 as jsonb)
                  and not (?8 and status = 'ACCEPTED' and flag is not null)
                order by number limit 1
                """,
                        fromId,
                        fact.relation(),
                        toId,
                        fact.validFrom(),
                        fact.validUntil(),
                        fact.from().propertiesJson(),
                        fact.to().propertiesJson(),
                        fact.source() != null)
                .map(found -> new Fact.State(found.id(), Fact.Status.valueOf(found.status())));
    }

    /** Its document may have changed since its passage was checked. */
    UUID insert(GraphKey graph, long fromId, Proposal fact, long toId, Author author, boolean byModel) {
        Citation source = requireNonNullElse(fact.source(), Citation.NONE);
        UUID id = UUID.randomUUID();
        sql.update(
                """
                with cited as (select id, version from document where id = cast(?14 as uuid) for share)
                insert into graph_fact (id, graph_id, organization_id, from_id, relation, to_id, from_properties, to_properties, valid_from, valid_until,
                    status, proposed_by, by_model, execution_id, document_id, needs_document, source_change, folder_id, document_name, document_version, passage, url)
                values (?1, ?2, ?3, ?4, ?5, ?6, cast(?7 as jsonb), cast(?8 as jsonb), ?9, ?10,
                    'PROPOSED', ?11, ?12, ?13, (select id from cited), cast(?14 as uuid) is not null,
                    (select 'SOURCE_CHANGED' from cited where version <> cast(?17 as integer)), ?15, ?16, ?17, ?18, ?19)
                """,
                id,
                graph.graphId(),
                graph.organizationId(),
                fromId,
                fact.relation(),
                toId,
                fact.from().propertiesJson(),
                fact.to().propertiesJson(),
                fact.validFrom(),
                fact.validUntil(),
                author.memberId(),
                byModel,
                author.executionId(),
                source.memoryId(),
                source.folderId(),
                source.document(),
                source.version(),
                source.passage(),
                source.url());
        return id;
    }

    /** It takes the place of an accepted fact that makes the same claim. With no reviewer, the graph has no review. */
    void accept(UUID id, @Nullable UUID reviewerId, @Nullable LocalDate validUntil) {
        sql.update("""
                with replaced as (
                    delete from graph_fact earlier using graph_fact f
                    where f.id = ?1 and earlier.id <> f.id and earlier.status = 'ACCEPTED' and f.status <> 'ACCEPTED'
                      and (earlier.from_id, earlier.relation, earlier.to_id) = (f.from_id, f.relation, f.to_id)
                      and (earlier.valid_from, earlier.valid_until) is not distinct from (f.valid_from, f.valid_until))
                update graph_fact set status = 'ACCEPTED', reviewed_by = ?2, reviewed_at = now(),
                    valid_until = coalesce(cast(?3 as date), valid_until),
                    source_change = null, needs_document = document_id is not null
                where id = ?1
                """, id, reviewerId, validUntil);
    }

    void reject(UUID id, UUID reviewerId) {
        sql.update(
                "update graph_fact set status = 'REJECTED', reviewed_by = ?2, reviewed_at = now() where id = ?1",
                id,
                reviewerId);
    }

    void delete(UUID id) {
        sql.update("delete from graph_fact where id = ?1", id);
    }

    void flag(@Observes ContentChanged change) {
        String flag = (change.archived() ? Fact.Flag.SOURCE_REMOVED : Fact.Flag.SOURCE_CHANGED).name();
        sql.update(
                "update graph_fact set source_change = ?2 where document_id = ?1 and source_change is distinct from ?2",
                change.documentId(),
                flag);
    }

    List<Row> byIds(GraphKey graph, List<UUID> ids) {
        return sql.list(
                Row.class,
                SHOWN.formatted(
                        "select * from graph_fact where graph_id = ?1 and organization_id = ?2 and id = any(?3)"),
                graph.graphId(),
                graph.organizationId(),
                ids.toArray(UUID[]::new));
    }

    List<Row> byStatus(GraphKey graph, Fact.Status status, boolean onlyFlagged, long after, int limit) {
        return sql.list(
                Row.class,
                SHOWN.formatted("""
                select * from graph_fact where graph_id = ?1 and organization_id = ?2 and status = ?3 and (not ?4 or flag is not null) and number > ?5
                order by number limit ?6"""),
                graph.graphId(),
                graph.organizationId(),
                status.name(),
                onlyFlagged,
                after,
                limit);
    }

    List<Row> matching(GraphKey graph, Filter filter, long after, int limit) {
        String named =
                "any(array(select coalesce(merged_into, id) from graph_entity where graph_id = ?3 and key like ?7))";
        return sql.list(
                Row.class,
                SHOWN.formatted("""
                select * from graph_fact where %1$s and graph_id = ?3 and organization_id = ?4
                    and (cast(?5 as bigint[]) is null or from_id = any(?5)) and (cast(?6 as bigint[]) is null or to_id = any(?6))
                    and (cast(?7 as text) is null or from_id = %2$s or to_id = %2$s) and number > ?8
                order by number limit ?9""".formatted(HOLDS, named)),
                filter.relation(),
                filter.day(),
                graph.graphId(),
                graph.organizationId(),
                filter.fromIds() == null ? null : filter.fromIds().toArray(Long[]::new),
                filter.toIds() == null ? null : filter.toIds().toArray(Long[]::new),
                filter.namePart() == null ? null : EntityRepository.patternFor(filter.namePart()),
                after,
                limit);
    }

    /** Those with an end among {@code entityIds}, and none among {@code doneIds}. It stops at the limit, however many an entity has. */
    List<Row> touching(
            Collection<Long> entityIds,
            Collection<Long> doneIds,
            @Nullable String relation,
            @Nullable LocalDate day,
            int limit) {
        return sql.list(
                Row.class,
                SHOWN.formatted("""
                select near.* from unnest(?3) as given(id), lateral (
                    (select * from graph_fact where from_id = given.id and to_id <> all(?4) and %1$s limit ?5)
                    union all
                    (select * from graph_fact where to_id = given.id and from_id <> all(?4) and from_id <> all(?3) and %1$s limit ?5)) near
                limit ?5""".formatted(HOLDS)),
                relation,
                day,
                entityIds.toArray(Long[]::new),
                doneIds.toArray(Long[]::new),
                limit);
    }

    Counts countWaiting(GraphKey graph) {
        return sql.find(Counts.class, """
                select (select count(*) from graph_fact where graph_id = ?1 and status = 'PROPOSED'),
                    (select count(*) from graph_fact where graph_id = ?1 and status = 'ACCEPTED' and flag is not null)
                """, graph.graphId()).orElseThrow();
    }
}
