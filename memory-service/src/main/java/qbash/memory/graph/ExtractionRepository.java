package qbash.memory.graph;

import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.Json;
import qbash.contracts.memory.GraphDefinitionApi;
import qbash.contracts.memory.GraphKey;
import qbash.contracts.text.Urls;
import qbash.runtime.storage.Sql;

/** The documents that graphs cite, and what each graph's model has read of them. */
@Singleton
class ExtractionRepository {
    private static final String DOCUMENT =
            "select d.id, d.folder_id, d.name, d.version, d.attributes ->> 'url' from document d where d.organization_id = ?1 and d.folder_id = any(?2) and not archived";

    private static final String UNREAD = DOCUMENT + " " + """
             and not exists (select from graph_extraction e
                where graph_id = ?3 and document_id = d.id and e.version = d.version and schema_digest = ?4)""";

    record CitedDocument(
            UUID id,
            UUID folderId,
            String name,
            int version,
            @Nullable String url) {
        Citation cite(String passage) {
            return new Citation(
                    folderId,
                    id,
                    name,
                    version,
                    passage,
                    Optional.ofNullable(url)
                            .filter(address -> Urls.parse(address).isPresent())
                            .orElse(null));
        }
    }

    private final Sql sql;

    ExtractionRepository(Sql sql) {
        this.sql = sql;
    }

    Optional<CitedDocument> find(GraphKey graph, GraphDefinitionApi.Definition definition, UUID documentId) {
        return sql.find(
                CitedDocument.class,
                DOCUMENT + " and d.id = ?3",
                graph.organizationId(),
                folderIds(definition),
                documentId);
    }

    List<CitedDocument> unread(GraphKey graph, GraphDefinitionApi.Definition definition, int limit) {
        return sql.list(
                CitedDocument.class,
                UNREAD + " limit ?5",
                graph.organizationId(),
                folderIds(definition),
                graph.graphId(),
                digestOf(definition),
                limit);
    }

    long countUnread(GraphKey graph, GraphDefinitionApi.Definition definition) {
        return sql.find(
                        Long.class,
                        "select count(*) from (%s) unread".formatted(UNREAD),
                        graph.organizationId(),
                        folderIds(definition),
                        graph.graphId(),
                        digestOf(definition))
                .orElseThrow();
    }

    /** The digests of the passages that it has read, with this schema. */
    List<UUID> passagesRead(GraphKey graph, GraphDefinitionApi.Definition definition, UUID documentId) {
        return sql.list(
                UUID.class,
                "select unnest(passages) from graph_extraction where graph_id = ?1 and document_id = ?2 and schema_digest = ?3",
                graph.graphId(),
                documentId,
                digestOf(definition));
    }

    void noteRead(
            GraphKey graph,
            GraphDefinitionApi.Definition definition,
            CitedDocument document,
            Collection<UUID> passages,
            boolean whole) {
        sql.update(
                """
                insert into graph_extraction select g.id, d.id, g.organization_id, ?3, ?4, ?5 from graph g, document d where g.id = ?1 and d.id = ?2
                on conflict (graph_id, document_id) do update set schema_digest = ?3, version = ?4, passages = ?5
                """,
                graph.graphId(),
                document.id(),
                digestOf(definition),
                whole ? document.version() : 0,
                passages.toArray(UUID[]::new));
    }

    private static UUID[] folderIds(GraphDefinitionApi.Definition definition) {
        return definition.folderIds().toArray(UUID[]::new);
    }

    private static String digestOf(GraphDefinitionApi.Definition definition) {
        return Tokens.hash(Json.text(definition.schema()));
    }
}
