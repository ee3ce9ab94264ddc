package qbash.memory.document;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.UUID;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;
import qbash.common.json.JsonText;
import qbash.common.memory.FolderKey;
import qbash.common.storage.Sql;
import qbash.memory.MemoryServers;
import qbash.memory.search.Hit;
import qbash.memory.search.KeywordSearch;
import qbash.memory.search.Search;

@QuarkusTest
@QuarkusTestResource(MemoryServers.class)
class UpgradeTest {
    @Inject
    Sql sql;

    @Inject
    Reindexing reindexing;

    @Inject
    KeywordSearch keywords;

    @Inject
    DataSource database;

    @Test
    void documentsOfTheFirstSchemaAreNumberedAndThenIndexed() {
        FolderKey folder = new FolderKey(UUID.randomUUID(), UUID.randomUUID());
        FluentConfiguration old =
                Flyway.configure().dataSource(database).schemas("old").initSql("set search_path = old, public");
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

        assertThat(keywords.search(folder, new Search("stored", null, new JsonText("{\"a\": 1}"), false, null, null))
                        .results())
                .extracting(Hit::name)
                .containsExactlyInAnyOrder("first", "second");
    }
}
