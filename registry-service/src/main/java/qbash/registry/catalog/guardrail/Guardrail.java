package qbash.registry.catalog.guardrail;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.GuardrailSpec;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.JsonColumn;

/** Checks that hold for the calls of whatever it is attached to. A model or a task that decides one is called with its owner's access. */
@Entity
@DiscriminatorValue("GUARDRAIL")
public class Guardrail extends Resource {
    @Convert(converter = ChecksColumn.class)
    @ColumnTransformer(write = "?::json")
    List<Check> checks = List.of();

    boolean organizationWide;

    protected Guardrail() {}

    Guardrail(Member owner) {
        super(ResourceKind.GUARDRAIL, owner);
    }

    /** One that holds for everyone can be tried by everyone, and changed only by administrators. */
    @Override
    public Optional<Permission> permissionOf(Member member) {
        return organizationWide && !member.isAdministrator() && organizationId().equals(member.organizationId())
                ? Optional.of(Permission.USE)
                : super.permissionOf(member);
    }

    public GuardrailSpec spec() {
        return new GuardrailSpec(id(), name(), authorId(), organizationWide, checks, false);
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of("checks", checks, "organization_wide", organizationWide);
    }

    @Override
    public List<Delegation> delegations() {
        return checks.stream()
                .flatMap(check -> check.judge().stream())
                .distinct()
                .map(judge -> new Delegation(UUID.fromString(judge), authorId()))
                .toList();
    }

    @Converter
    public static class ChecksColumn extends JsonColumn<List<Check>> {
        public ChecksColumn() {
            super(new TypeReference<>() {});
        }
    }
}
