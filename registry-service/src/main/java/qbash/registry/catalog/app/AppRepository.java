package qbash.registry.catalog.app;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.resource.MentionFinder;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.runtime.storage.Sql;

/** Apps, their revisions, and what their pages have thrown. An app mentions its bindings and its design system. */
@Singleton
public class AppRepository implements PanacheRepositoryBase<AppRevision, UUID>, MentionFinder {
    private static final int MAX_ERRORS = 10;
    private static final int MAX_ERROR_BYTES = 500;

    private final Sql sql;
    private final ResourceRepository resources;

    AppRepository(Sql sql, ResourceRepository resources) {
        this.sql = sql;
        this.resources = resources;
    }

    Optional<App> findBySlug(UUID organizationId, String slug, @Nullable App except) {
        resources.flush();
        return resources
                .find(
                        "from App where organizationId = ?1 and slug = ?2 and prunedKey is null order by createdAt",
                        organizationId,
                        StoredText.clean(slug))
                .list()
                .stream()
                .filter(app -> !app.equals(except))
                .map(App.class::cast)
                .findFirst();
    }

    List<AppRevision> findRevisions(App app, int below, int limit) {
        return find("appId = ?1 and number < ?2 order by number desc", app.id(), below)
                .page(0, limit)
                .list();
    }

    Optional<AppRevision> findRevision(App app, int number) {
        return find("appId = ?1 and number = ?2", app.id(), number).singleResultOptional();
    }

    void addPageError(AppRevision revision, String message) {
        sql.update(
                "insert into app_page_error select ?1, ?2 where (select count(*) from app_page_error where revision_id = ?1) < ?3 on conflict do nothing",
                revision.id(),
                StoredText.clean(message, MAX_ERROR_BYTES),
                MAX_ERRORS);
    }

    public List<String> findPageErrors(AppRevision revision) {
        return sql.list(
                String.class,
                "select message from app_page_error where revision_id = ?1 order by message",
                revision.id());
    }

    @Override
    public List<UUID> findMentioning(Resource used) {
        return MentionFinder.usersOf(used, findMentions(used.organizationId()));
    }

    @Override
    public List<Mention> findMentions(UUID organizationId) {
        return sql.list(Mention.class, """
                select distinct app.id, used.id from resource app
                join app_revision revision on revision.id in (app.app_revision_id, app.app_draft_id)
                cross join regexp_matches(cast(revision.definition as text), ?2, 'g') as found(ids)
                join resource used on used.id = cast(found.ids[1] as uuid)
                where app.organization_id = ?1 and app.kind = 'APP'
                """, organizationId, ID_PATTERN);
    }
}
