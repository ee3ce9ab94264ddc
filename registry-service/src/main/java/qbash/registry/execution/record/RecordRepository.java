package qbash.registry.execution.record;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.contracts.service.Caller;
import qbash.runtime.storage.Sql;

/** Apps' records in Postgres. */
@Singleton
class RecordRepository {
    private static final String COLUMNS = "id, version, cast(value as text), created_by, created_at, updated_at";
    private static final String IN_VIEW = "app_id = ?1 and collection = ?2 and holder_id = ?3";

    /** The records of one collection that one viewer sees. The holder is the viewer, or for a shared collection the app. */
    record View(UUID appId, String collection, UUID holderId) {}

    record Row(UUID id, long version, String value, UUID createdBy, Instant createdAt, Instant updatedAt) {}

    private final Sql sql;

    RecordRepository(Sql sql) {
        this.sql = sql;
    }

    List<Row> find(View view, RecordService.Query query, int limit) {
        RecordFilter filter = RecordFilter.of(
                requireNonNullElse(query.where(), Json.object()),
                List.of(
                        view.appId(),
                        view.collection(),
                        view.holderId(),
                        query.orderBy().orElse(""),
                        limit,
                        query.offset()));
        String direction = query.descending() ? "desc" : "asc";
        String byField =
                query.orderBy().isPresent() ? "value -> cast(?4 as text) %s nulls last, ".formatted(direction) : "";
        return sql.list(
                Row.class,
                "select %s from app_record where %s%s order by %screated_at %5$s, id %5$s limit ?5 offset ?6"
                        .formatted(COLUMNS, IN_VIEW, filter.sql(), byField, direction),
                filter.values().toArray());
    }

    long count(View view) {
        return sql.find(
                        Long.class,
                        "select count(*) from app_record where " + IN_VIEW,
                        view.appId(),
                        view.collection(),
                        view.holderId())
                .orElseThrow();
    }

    Row insert(View view, Caller author, String value) {
        return sql.find(
                        Row.class,
                        "insert into app_record values (?4, ?5, ?1, ?2, ?3, ?6, 1, cast(?7 as jsonb), now(), now()) returning "
                                + COLUMNS,
                        view.appId(),
                        view.collection(),
                        view.holderId(),
                        UUID.randomUUID(),
                        author.organizationId(),
                        author.personId(),
                        value)
                .orElseThrow();
    }

    Optional<Long> lockVersion(View view, UUID id) {
        return sql.find(
                Long.class,
                "select version from app_record where %s and id = ?4 for update".formatted(IN_VIEW),
                view.appId(),
                view.collection(),
                view.holderId(),
                id);
    }

    Row update(UUID id, String value) {
        return sql.find(
                        Row.class,
                        "update app_record set value = cast(?2 as jsonb), version = version + 1, updated_at = now() where id = ?1 returning "
                                + COLUMNS,
                        id,
                        value)
                .orElseThrow();
    }

    void delete(UUID id) {
        sql.update("delete from app_record where id = ?1", id);
    }
}
