package qbash.registry.catalog.resource;

import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.hibernate.FlushMode;
import org.hibernate.jpa.HibernateHints;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.contracts.text.StoredText;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;
import qbash.registry.shared.storage.AdvisoryLocks;
import qbash.runtime.storage.Sql;

/**
 * Finds resources of every kind, within one organization. The inherited lookups are only for ids that have been checked,
 * and also find what is pruned.
 */
@Singleton
public class ResourceRepository implements PanacheRepositoryBase<Resource, UUID> {
    private static final int BATCH_SIZE = 200;

    private final Sql sql;
    private final TransactionSynchronizationRegistry transaction;
    private final BuiltInToolProvider builtIns;
    private final AdvisoryLocks locks;

    ResourceRepository(
            Sql sql,
            TransactionSynchronizationRegistry transaction,
            BuiltInToolProvider builtIns,
            AdvisoryLocks locks) {
        this.sql = sql;
        this.transaction = transaction;
        this.builtIns = builtIns;
        this.locks = locks;
    }

    /**
     * A flush looks at every entity in the session, so one for each resource would take time by the square of their number.
     * For the rest of this transaction no query flushes, and the lookups of this class make up for that.
     */
    public void beginBulkEdit() {
        getSession().setHibernateFlushMode(FlushMode.COMMIT);
        transaction.putResource(BulkEditCache.class, new BulkEditCache());
    }

    /** In a bulk edit, has {@link #naming} and the searches for dependencies take in the changes so far. */
    public void catchUp() {
        flush();
        bulk().ifPresent(BulkEditCache::forgetSearches);
    }

    boolean isInBulkEdit() {
        return bulk().isPresent();
    }

    private Optional<BulkEditCache> bulk() {
        return transaction.getTransactionStatus() == jakarta.transaction.Status.STATUS_ACTIVE
                ? Optional.ofNullable((BulkEditCache) transaction.getResource(BulkEditCache.class))
                : Optional.empty();
    }

    public <R extends Resource> Optional<R> byId(Class<R> type, UUID organizationId, UUID id) {
        return findByIdOptional(id)
                .filter(resource -> resource.organizationId().equals(organizationId) && !resource.isPruned())
                .filter(type::isInstance)
                .map(type::cast);
    }

    public Optional<Resource> byKey(ResourceKind kind, UUID organizationId, String key) {
        if (!StoredText.isStorable(key)) {
            return Optional.empty();
        }
        Optional<Resource> found = bulk().flatMap(cache -> cache.get(kind, key))
                .or(() -> byIdentity("organizationId = ?1 and kind = ?2 and key = ?3", organizationId, kind, key)
                        .singleResultOptional()
                        .filter(stored -> stored.answersTo(key)));
        found.ifPresent(resource -> bulk().ifPresent(cache -> cache.put(resource)));
        return found;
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

    /** To the call log and to approvals, an app at its own address is a server with the app's id. */
    public Resource requireServerOrApp(Member member, String reference) {
        boolean isApp = Ids.parse(reference)
                .flatMap(id -> byId(Resource.class, member.organizationId(), id))
                .filter(found -> found.kind() == ResourceKind.APP)
                .isPresent();
        return require(isApp ? ResourceKind.APP : ResourceKind.SERVER, member, reference, Permission.USE);
    }

    /** Looks up what a definition refers to: something that the member may use, or that it has referred to before. */
    public Optional<Resource> refer(
            ResourceKind kind, String name, Resource referrer, Member member, ValidationContext validation) {
        Optional<Resource> found = byKey(kind, member.organizationId(), name)
                .filter(resource -> resource.allows(member, Permission.USE) || referrer.dependsOn(resource));
        if (found.isEmpty()) {
            validation.reject("there is no %s named '%s' that you can use".formatted(kind, name));
        }
        return found;
    }

    /** In any organization: a server's address has only its slug. */
    public Optional<Resource> bySlug(String slug) {
        if (!StoredText.isStorable(slug)) {
            return Optional.empty();
        }
        return bulk().flatMap(cache -> cache.get(ResourceKind.SERVER, slug))
                .or(() -> byIdentity("from Server where key = ?1", slug)
                        .singleResultOptional()
                        .filter(stored -> stored.answersTo(slug)));
    }

    /** Whether a resource could take this key. */
    public boolean isFree(ResourceKind kind, UUID organizationId, String key) {
        if (kind != ResourceKind.SERVER) {
            return byKey(kind, organizationId, key).isEmpty();
        }
        lockSlugs();
        return bySlug(key).isEmpty();
    }

    /** Whether a new secret could take this name. A pruned one keeps it, since the token service finds values by name. */
    public boolean checkSecretName(UUID organizationId, String name, ValidationContext validation) {
        boolean held = StoredText.isStorable(name)
                && byIdentity(
                                "organizationId = ?1 and kind = ?2 and prunedKey = ?3",
                                organizationId,
                                ResourceKind.SECRET,
                                name)
                        .list()
                        .stream()
                        .anyMatch(Resource::isPruned);
        if (held) {
            validation.reject(
                    ErrorCode.ALREADY_EXISTS,
                    "the secret '%s' is pruned, and keeps its name until its owner restores it or deletes it for good; see `qbash pruned list`"
                            .formatted(name));
        }
        return !held;
    }

    /**
     * Slugs are shared by all organizations, so edits that take one take turns. A bulk edit would hold them all up. It relies
     * on the unique index, and whoever loses to that is made again.
     */
    public void lockSlugs() {
        if (bulk().isEmpty()) {
            locks.take("slugs");
        }
    }

    public Map<UUID, OperationProvider> sources(UUID organizationId, List<Delegation> delegations) {
        Map<UUID, OperationProvider> sources = new HashMap<>();
        Set<UUID> missing =
                delegations.stream().map(Delegation::resourceId).collect(Collectors.toCollection(HashSet::new));
        builtIns.groups().stream()
                .filter(group -> missing.contains(group.id()))
                .forEach(group -> sources.put(group.id(), group));
        List<Resource> found = new ArrayList<>();
        bulk().ifPresent(cache -> missing.forEach(id -> cache.get(id).ifPresent(found::add)));
        missing.removeAll(sources.keySet());
        found.forEach(resource -> missing.remove(resource.id()));
        if (!missing.isEmpty()) {
            found.addAll(
                    byIdentity("from OperationSource where organizationId = ?1 and id in ?2", organizationId, missing)
                            .list());
        }
        for (Resource resource : found) {
            if (resource instanceof OperationProvider source && !resource.isPruned()) {
                sources.put(resource.id(), source);
            }
        }
        return sources;
    }

    public void add(Resource resource) {
        persist(resource);
        publishKey(resource);
    }

    public void remove(Resource resource) {
        delete(resource);
        flush();
    }

    public void identify(Resource resource, String key, String name, String description) {
        boolean renamed = !key.equals(resource.key());
        resource.identify(key, name, description);
        if (renamed) {
            publishKey(resource);
        }
    }

    public void restore(Resource pruned, String key) {
        pruned.restore(key);
        publishKey(pruned);
    }

    private void publishKey(Resource resource) {
        bulk().ifPresentOrElse(cache -> cache.put(resource), this::flush);
    }

    /** A lookup by id or key needs no flush, since the methods above make those known at once. */
    private PanacheQuery<Resource> byIdentity(String query, Object... values) {
        return find(query, values).withHint(HibernateHints.HINT_FLUSH_MODE, FlushMode.COMMIT);
    }

    /** Without those that are pruned. */
    public List<Resource> all(UUID organizationId) {
        flush();
        return list("organizationId = ?1 and prunedKey is null order by kind, key", organizationId);
    }

    /** Those that a member owns, has a share of, or has delegated access to. */
    public List<Resource> naming(Caller member) {
        return searchOnce(ResourcesByMember.class, () -> new ResourcesByMember(all(member.organizationId())))
                .naming(member.personId())
                .stream()
                .filter(resource -> !resource.isPruned())
                .toList();
    }

    /** A bulk edit keeps the result until it calls {@link #catchUp}. */
    <T> T searchOnce(Class<T> type, Supplier<T> search) {
        return bulk().map(cache -> cache.search(type, search)).orElseGet(search);
    }

    /** Pruned ones too. */
    public List<Resource> listByKind(UUID organizationId, ResourceKind kind) {
        return list("organizationId = ?1 and kind = ?2", organizationId, kind);
    }

    List<Resource> listByIds(Set<UUID> ids) {
        return ids.isEmpty() ? List.of() : list("id in ?1", ids);
    }

    /** Those of these that are stored, pruned or not. */
    public Set<UUID> findStoredAmong(Collection<UUID> ids) {
        return Set.copyOf(
                sql.list(UUID.class, "select id from resource where id = any(?1)", (Object) ids.toArray(UUID[]::new)));
    }

    public List<UUID> findPrunedIds(UUID organizationId) {
        return find("select id from Resource where organizationId = ?1 and prunedKey is not null", organizationId)
                .project(UUID.class)
                .list();
    }

    /** Pruned ones too. */
    public List<UUID> findIdsOwnedBy(Member owner) {
        return find(
                        "select id from Resource where organizationId = ?1 and ownerId = ?2",
                        owner.organizationId(),
                        owner.personId())
                .project(UUID.class)
                .list();
    }

    /** What a member may use, in order of key. It is read as it is consumed. */
    public Stream<Resource> usable(ResourceKind kind, Member member, String afterKey) {
        Function<String, List<Resource>> batch = after -> find(
                        "organizationId = ?1 and kind = ?2 and key > ?3 and prunedKey is null order by key",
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
