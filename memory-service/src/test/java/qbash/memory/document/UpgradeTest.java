package qbash.memory.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static qbash.testing.Eventually.eventually;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.memory.MemoryServers;
import qbash.memory.folder.FolderRepository;
import qbash.memory.search.Hit;
import qbash.memory.search.KeywordSearch;
import qbash.memory.search.SearchRequest;
import qbash.runtime.storage.Sql;

@QuarkusTest
@QuarkusTestResource(MemoryServers.class)
class UpgradeTest {
    @Inject
    Sql sql;

    @Inject
    ReindexWorker reindexing;

    @Inject
    KeywordSearch keywords;

    @Inject
    DocumentWriteService writer;

    @Inject
    AppendedTextRepository appended;

    @Inject
    FolderRepository folders;

    @Inject
    DocumentEditor editor;

    @Inject
    LargeDocumentMaintenance upkeep;

    /** It has connections of its own, since one from the pool would keep the search path. */
    private static FluentConfiguration migrationsIn(String schema) {
        Function<String, String> setting =
                name -> ConfigProvider.getConfig().getValue("quarkus.datasource." + name, String.class);
        return Flyway.configure()
                .dataSource(setting.apply("jdbc.url"), setting.apply("username"), setting.apply("password"))
                .schemas(schema)
                .initSql("set search_path = %s, public".formatted(schema));
    }

    @Test
    void documentsOfTheFirstSchemaAreNumberedAndThenIndexed() {
        FolderKey folder = new FolderKey(UUID.randomUUID(), UUID.randomUUID());
        FluentConfiguration old = migrationsIn("old");
        old.target("1").load().migrate();
        sql.update(
                "insert into old.document select gen_random_uuid(), ?1, ?2, name, 'stored ' || name, '{\"a\": 1}', 1, 2 from unnest(array['first', 'second']) name",
                folder.organizationId(),
                folder.folderId());

        old.target("latest").load().migrate();
        sql.update("insert into public.folder select * from old.folder");
        sql.update("insert into public.document (%1$s) select %1$s from old.document"
                .formatted("id, organization_id, folder_id, name, content, metadata, number"));
        reindexing.step();

        assertThat(keywords.search(
                                folder,
                                new SearchRequest("stored", null, new JsonText("{\"a\": 1}"), false, null, null))
                        .results())
                .extracting(Hit::name)
                .containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void anImportedDocumentKeepsItsFilesNameAndWhoArchivedIt() {
        FluentConfiguration released = migrationsIn("v3");
        released.target("3").load().migrate();
        sql.update("""
                with folder as (insert into v3.folder values (?1, ?1)),
                import as (insert into v3.import values (?1, ?1, ?1, ?1, '{"strip_components":0,"archive_missing":true}',
                    'DONE', '{}', 1, null, '2020-01-01', '2020-01-02')),
                document as (
                    insert into v3.document (id, organization_id, folder_id, name, content, metadata, version, number, archived, updated_by, updated_at)
                    select gen_random_uuid(), ?1, ?1, name, '', '{}', 2, number, number < 3, ?1, cast(at as timestamptz)
                    from (values ('by import', 1, '2020-01-01 12:00'), ('by hand', 2, '2020-02-01'), ('renamed', 3, '2020-02-01')) given(name, number, at)
                    returning id, name),
                version as (insert into v3.document_version
                    select id, 1, ?1, replace(name, 'renamed', 'original'), null, 0, '{}', false, now() from document)
                insert into v3.imported select id, ?1, ?1, '', 'digest', 1 from document
                """, UUID.randomUUID());

        released.target("latest").load().migrate();

        assertThat(sql.list(String.class, "select concat_ws(' ', name, archived_version) from v3.imported"))
                .containsExactlyInAnyOrder("by import 2", "by hand", "original");
    }

    @Test
    void aLargeDocumentPassesBetweenTheLastReleaseAndThisOne() {
        Author author = new Author(UUID.randomUUID(), null, 0);
        FolderKey folder = new FolderKey(UUID.randomUUID(), UUID.randomUUID());
        String large = "filler ".repeat(10_000);
        UUID id = writer.create(folder, author, new DocumentState("log", "stale", DocumentState.NO_METADATA, false))
                .memoryId();
        String lastReleaseWrites = "update document set content = ?2, version = version + 1 where id = ?1";
        Consumer<String> append = text -> writer.append(
                folder, author, new DocumentWriteService.Change(id.toString(), null, null, text, null, false, 0));
        Function<String, List<Hit>> search =
                query -> keywords.search(folder, new SearchRequest(query, null, null, false, null, null))
                        .results();

        sql.update(lastReleaseWrites, id, large);
        append.accept("first");
        append.accept("second");
        assertThat(search.apply("stale")).isEmpty();
        assertThatThrownBy(() -> sql.update(lastReleaseWrites, id, large)).isInstanceOf(QbashException.class);

        appended.mergeOlderThan(Duration.ZERO);
        assertThat(sql.find(String.class, "select content from document where id = ?1", id))
                .contains(large + "\nfirst\nsecond");
        sql.update(lastReleaseWrites, id, large + "third");
        append.accept("fourth");

        assertThat(Stream.of("second", "third", "fourth").map(search).map(List::size))
                .containsExactly(0, 1, 1);
    }

    @Test
    void indexingThatBrokeOffIsFinished() {
        FolderKey folder = new FolderKey(UUID.randomUUID(), UUID.randomUUID());
        DocumentState large =
                new DocumentState("log", "filler ".repeat(10_000) + "needle", DocumentState.NO_METADATA, false);
        folders.withLock(folder, locked -> editor.create(locked, large, new Author(UUID.randomUUID(), null, 0)));

        upkeep.step();

        eventually(() -> assertThat(keywords.search(folder, new SearchRequest("needle", null, null, true, null, null))
                        .results())
                .hasSize(1));
    }
}
