package qbash.registry.resource;

import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.FlushMode;
import org.hibernate.jpa.HibernateHints;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.storage.Scalars;
import qbash.common.text.Ids;
import qbash.common.text.StoredText;
import qbash.registry.organization.Member;
import qbash.registry.storage.Locks;

/** Finds resources of every kind, within one organization. The inherited lookups are only for ids that have been checked. */
@Singleton
public class Resources implements PanacheRepositoryBase<Resource, UUID> {
    private static final int BATCH_SIZE = 200;

    public <R extends Resource> Optional<R> byId(Class<R> type, UUID organizationId, UUID id) {
        return findByIdOptional(id)
                .filter(resource -> resource.organizationId().equals(organizationId))
                .filter(type::isInstance)
                .map(type::cast);
    }

    public Optional<Resource> byKey(ResourceKind kind, UUID organizationId, String key) {
        return StoredText.isStorable(key)
                ? byIdentity("organizationId = ?1 and kind = ?2 and key = ?3", organizationId, kind, key)
                        .singleResultOptional()
                : Optional.empty();
    }

    /** By id or key. The id goes first, or someone could take another resource's id as a name, and so its requests. */
    public Optional<Resource> find(ResourceKind kind, UUID organizationId, String reference) {
        return Ids.parse(reference)
                .flatMap(id -> byId(Resource.class, organizationId, id))
                .filter(found -> found.kind() == kind)
                .or(() -> byKey(kind, organizationId, reference));
    }

    /** One that the member may not use is reported like one that is missing. */
    public Resource require(ResourceKind kind, Member member, String reference, Permission wanted) {
        Resource resource = find(kind, member.organizationId(), reference)
                .filter(found -> found.allows(member, Permission.USE))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "There is no %s '%s' that you can use. Give its %s or its id."
                                .formatted(kind, reference, kind.keyName())));
        if (!resource.allows(member, wanted)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "Only the %s of %s and administrators may do this."
                            .formatted(wanted == Permission.MANAGE ? "owner" : "editors", resource));
        }
        return resource;
    }

    /** Looks up what a definition refers to: something that the member may use, or that it has referred to before. */
    public Optional<Resource> refer(ResourceKind kind, String name, Resource referrer, Member member, Place place) {
        Optional<Resource> found = byKey(kind, member.organizationId(), name)
                .filter(resource -> resource.allows(member, Permission.USE) || referrer.dependsOn(resource));
        if (found.isEmpty()) {
            place.reject("there is no %s named '%s' that you can use".formatted(kind, name));
        }
        return found;
    }

    /** In any organization: a server's address has only its slug. */
    public Optional<Resource> bySlug(String slug) {
        return StoredText.isStorable(slug)
                ? byIdentity("from Server where key = ?1", slug).singleResultOptional()
                : Optional.empty();
    }

    /** Whether a resource could take this key. If so, that holds until the transaction ends. */
    public boolean isFree(ResourceKind kind, UUID organizationId, String key) {
        if (kind != ResourceKind.SERVER) {
            return byKey(kind, organizationId, key).isEmpty();
        }
        // One organization's changes take turns already, but slugs are shared by all.
        Locks.take(getSession(), "slugs");
        return bySlug(key).isEmpty();
    }

    public Map<UUID, Offering> sources(UUID organizationId, List<Loan> loans) {
        List<UUID> ids = loans.stream().map(Loan::resourceId).distinct().toList();
        return Stream.concat(
                        byIdentity("from OperationSource where organizationId = ?1 and id in ?2", organizationId, ids)
                                .list()
                                .stream()
                                .map(Offering.class::cast),
                        GeneralGroup.ALL.stream().filter(group -> ids.contains(group.id())))
                .collect(Collectors.toMap(Offering::id, source -> source));
    }

    public void add(Resource resource) {
        persist(resource);
        flush();
    }

    public void remove(Resource resource) {
        delete(resource);
        flush();
    }

    public void identify(Resource resource, String key, String name, String description) {
        boolean renamed = !key.equals(resource.key());
        resource.identify(key, name, description);
        if (renamed) {
            flush();
        }
    }

    /**
     * A flush looks at every entity in the session, so one for each lookup makes a large manifest slow. Ids and keys need
     * none, since the three methods above write them at once.
     */
    private PanacheQuery<Resource> byIdentity(String query, Object... values) {
        return find(query, values).withHint(HibernateHints.HINT_FLUSH_MODE, FlushMode.COMMIT);
    }

    public List<Resource> all(UUID organizationId) {
        return list("organizationId = ?1 order by kind, key", organizationId);
    }

    /** Those that have something to do with a resource, which is far fewer than all. */
    public List<Resource> dependentsOf(Resource resource) {
        getSession().flush();
        List<UUID> candidates = Scalars.query(getSession(), """
                        select r.id from resource r left join task_revision t on t.id = r.revision_id
                        where r.organization_id = :organization
                          and (strpos(concat(r.project_id, r.model_id, r.sources, r.triggers, r.on_failure, t.definition), :id) > 0
                               or strpos(cast(r.connection as text), :name) > 0)
                        """, UUID.class)
                .setParameter("organization", resource.organizationId())
                .setParameter("id", resource.id().toString())
                .setParameter("name", "\"" + resource.key() + "\"")
                .list();
        return stream("id in ?1 order by kind, key", candidates)
                .filter(candidate -> !candidate.equals(resource) && candidate.dependsOn(resource))
                .toList();
    }

    /** What a member may use, in order of key. It is read as it is consumed. */
    public Stream<Resource> usable(ResourceKind kind, Member member, String afterKey) {
        Function<String, List<Resource>> batch = after -> find(
                        "organizationId = ?1 and kind = ?2 and key > ?3 order by key",
                        member.organizationId(),
                        kind,
                        after)
                .page(0, BATCH_SIZE)
                .list();
        return Stream.iterate(
                        batch.apply(afterKey),
                        read -> !read.isEmpty(),
                        read -> batch.apply(read.getLast().key()))
                .flatMap(List::stream)
                .filter(resource -> resource.allows(member, Permission.USE));
    }
}
