package qbash.memory.graph;

import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.GraphKey;
import qbash.memory.storage.Page;
import qbash.runtime.storage.Sql;

/** Entities. One that has been merged stays as another name for the one that took its facts. Change them under the graph's lock. */
@Singleton
class EntityRepository {
    private static final int PAGE_SIZE = 100;

    /** So a name that only a proposal has is not shown to readers. */
    private static final String IS_ACCEPTED = """
            (exists (select from graph_fact where from_id = e.id and status = 'ACCEPTED')
                or exists (select from graph_fact where to_id = e.id and status = 'ACCEPTED'))""";

    record Row(String key, String type, String name, String properties) {}

    private final Sql sql;

    EntityRepository(Sql sql) {
        this.sql = sql;
    }

    long findOrCreate(GraphKey graph, Entity entity) {
        return named(graph, entity.name(), entity.type()).stream()
                .findFirst()
                .orElseGet(() -> sql.find(
                                Long.class,
                                "insert into graph_entity (graph_id, organization_id, type, name, key) values (?1, ?2, ?3, ?4, ?5) returning id",
                                graph.graphId(),
                                graph.organizationId(),
                                entity.type(),
                                entity.name().strip(),
                                Entity.keyOf(entity.name()))
                        .orElseThrow());
    }

    List<Long> named(GraphKey graph, String name, @Nullable String type) {
        return sql.list(Long.class, """
                select distinct coalesce(merged_into, id) from graph_entity
                where graph_id = ?1 and organization_id = ?2 and key = ?3 and type = coalesce(?4, type)
                """, graph.graphId(), graph.organizationId(), Entity.keyOf(name), type);
    }

    /** For {@code like}. */
    static String patternFor(String part) {
        return "%" + Entity.keyOf(part).replaceAll("[\\\\%_]", "\\\\$0") + "%";
    }

    Page<Entity> list(GraphKey graph, String part, @Nullable String cursor) {
        // A key has no line feed.
        String[] after = (cursor == null ? "\n" : Page.position(cursor, position -> position + "\n")).split("\n", -1);
        Page<Row> page = Page.of(
                sql.list(
                        Row.class,
                        """
                select key, type, name, cast(properties as text) from graph_entity e
                where graph_id = ?1 and organization_id = ?2 and key like ?3 and (key, type) > (?4, ?5) and %s
                order by key, type limit ?6
                """.formatted(IS_ACCEPTED),
                        graph.graphId(),
                        graph.organizationId(),
                        patternFor(part),
                        after[0],
                        after[1],
                        PAGE_SIZE + 1),
                PAGE_SIZE,
                row -> row.key() + "\n" + row.type());
        return new Page<>(
                page.results().stream()
                        .map(row -> Entity.stored(row.type(), row.name(), row.properties()))
                        .toList(),
                page.cursor());
    }

    void addProperties(long id, Entity proposed) {
        if (proposed.properties() != null && !proposed.properties().isEmpty()) {
            sql.update(
                    "update graph_entity set properties = properties || cast(?2 as jsonb) where id = ?1",
                    id,
                    proposed.propertiesJson());
        }
    }

    /** Gives them the properties that their accepted facts give, the latest last. */
    void resetProperties(Collection<Long> ids) {
        sql.update("""
                update graph_entity e set properties = (
                    select coalesce(jsonb_object_agg(p.key, p.value order by reviewed_at), '{}')
                    from (select from_properties as given, reviewed_at from graph_fact where from_id = e.id and status = 'ACCEPTED'
                          union all
                          select to_properties, reviewed_at from graph_fact where to_id = e.id and status = 'ACCEPTED') f,
                         jsonb_each(given) p)
                where id = any(?1) and properties <> '{}'
                """, (Object) ids.toArray(Long[]::new));
    }

    /** Where both have a property, the one that stays keeps its own. */
    Entity merge(long duplicate, long into) {
        sql.update("update graph_fact set from_id = ?2 where from_id = ?1", duplicate, into);
        sql.update("update graph_fact set to_id = ?2 where to_id = ?1", duplicate, into);
        sql.update("update graph_entity set merged_into = ?2 where id = ?1 or merged_into = ?1", duplicate, into);
        Row merged = sql.find(Row.class, """
                update graph_entity e set properties = (select properties from graph_entity where id = ?1) || e.properties
                where id = ?2 returning key, type, name, cast(properties as text)
                """, duplicate, into).orElseThrow();
        return Entity.stored(merged.type(), merged.name(), merged.properties());
    }

    /** Erases those that no fact is about any more, with their other names. */
    void deleteIfUnused(Collection<Long> ids) {
        sql.update("""
                with unused as (
                    select id from unnest(?1) as given(id)
                    where not exists (select from graph_fact where from_id = given.id) and not exists (select from graph_fact where to_id = given.id))
                delete from graph_entity where id = any(array(table unused)) or merged_into = any(array(table unused))
                """, (Object) ids.toArray(Long[]::new));
    }
}
