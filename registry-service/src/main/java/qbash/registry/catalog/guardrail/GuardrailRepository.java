package qbash.registry.catalog.guardrail;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.registry.catalog.resource.MentionFinder;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.runtime.storage.Sql;

/** A guardrail mentions its judges, and a task or a server its guardrails. */
@Singleton
class GuardrailRepository implements PanacheRepositoryBase<Guardrail, UUID>, MentionFinder {
    private final Sql sql;

    GuardrailRepository(Sql sql) {
        this.sql = sql;
    }

    /** In order of name. */
    List<Guardrail> all(UUID organizationId) {
        return list("organizationId = ?1 and prunedKey is null order by key", organizationId);
    }

    @Override
    public List<UUID> findMentioning(Resource used) {
        return used instanceof OperationSource || used instanceof Guardrail
                ? MentionFinder.usersOf(used, findMentions(used.organizationId()))
                : List.of();
    }

    @Override
    public List<Mention> findMentions(UUID organizationId) {
        List<Mention> attached = sql.list(
                Mention.class,
                "select id, cast(json_array_elements_text(guardrails) as uuid) from resource where organization_id = ?1 and guardrails is not null",
                organizationId);
        return Stream.concat(
                        attached.stream(), MentionFinder.delegatedBy(list("organizationId", organizationId)).stream())
                .toList();
    }
}
