package qbash.registry.resource;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.DiscriminatorValue;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import qbash.registry.organization.Member;

/** Finds and saves resources of every kind, always within one organization. */
@Singleton
public class Resources implements PanacheRepositoryBase<Resource, UUID> {

    public <R extends Resource> Optional<R> byId(Class<R> kind, UUID organizationId, UUID id) {
        return findByIdOptional(id)
                .filter(resource -> resource.organizationId().equals(organizationId))
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    public <R extends Resource> Optional<R> byName(Class<R> kind, UUID organizationId, String name) {
        String query = "from %s where organizationId = ?1 and name = ?2".formatted(kind.getSimpleName());
        return find(query, organizationId, name)
                .<Resource>singleResultOptional()
                .map(kind::cast);
    }

    public Map<UUID, OperationSource> sources(UUID organizationId, Collection<UUID> ids) {
        return stream("from OperationSource where organizationId = ?1 and id in ?2", organizationId, ids)
                .map(OperationSource.class::cast)
                .collect(Collectors.toMap(Resource::id, source -> source));
    }

    /** Looks up what a definition refers to. One that the member may not use is reported like one that is missing. */
    public <R extends Resource> Optional<R> refer(Class<R> kind, Member member, String name, Place place) {
        Optional<R> found =
                byName(kind, member.organizationId(), name).filter(resource -> resource.allows(member, Permission.USE));
        if (found.isEmpty()) {
            place.reject("there is no %s named '%s' that you can use".formatted(word(kind), name));
        }
        return found;
    }

    /** Changes the resource that exists, if the member may, or else a new one. */
    public <R extends Resource> Saved<R> save(
            Member member, Optional<R> existing, Supplier<R> create, Consumer<R> change, Place place) {
        if (existing.isEmpty()) {
            R resource = create.get();
            change.accept(resource);
            persist(resource);
            return new Saved<>(resource, Saved.Action.CREATED);
        }
        R resource = existing.get();
        List<Object> before = resource.state();
        if (resource.allows(member, Permission.EDIT)) {
            change.accept(resource);
        } else {
            place.reject("this %s exists already, and you may not edit it".formatted(word(resource.getClass())));
        }
        return new Saved<>(resource, before.equals(resource.state()) ? Saved.Action.UNCHANGED : Saved.Action.UPDATED);
    }

    /** A kind as the API names it. */
    public static String word(Class<? extends Resource> kind) {
        return kind.getAnnotation(DiscriminatorValue.class).value().toLowerCase(Locale.ROOT);
    }
}
