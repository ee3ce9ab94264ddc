package qbash.registry.identity.member;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.registry.identity.edit.Change;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Caps;
import qbash.registry.identity.organization.OrganizationRepository;
import qbash.registry.identity.organization.OrganizationRow;

/** Changes an organization's name, its caps, and whether its passwords need a second factor, for manifests and the API alike. */
@Singleton
public class OrganizationSettings {
    /** What is not given stays. */
    public record OrganizationChange(
            @Nullable String name,
            @Nullable Boolean requireSecondFactor,
            @Nullable Caps caps,
            @Nullable JsonNode guardrails) {}

    private final OrganizationRepository organizations;

    OrganizationSettings(OrganizationRepository organizations) {
        this.organizations = organizations;
    }

    public boolean requiresSecondFactor(UUID organizationId) {
        return organizations.findById(organizationId).requiresSecondFactor();
    }

    public Caps caps(UUID organizationId) {
        return organizations.findById(organizationId).caps();
    }

    public void change(OrganizationChange wanted, Edit edit) {
        UUID id = edit.editor().organizationId();
        OrganizationRow organization = organizations.findById(id);
        Map<String, Object> before = state(organization);
        organization.change(
                requireNonNullElse(wanted.name(), organization.name()),
                requireNonNullElse(wanted.requireSecondFactor(), organization.requiresSecondFactor()));
        organization.cap(requireNonNullElse(wanted.caps(), organization.caps()));
        edit.note(Change.between("organization", organization.name(), id, before, state(organization)), wanted);
    }

    private static Map<String, Object> state(OrganizationRow organization) {
        return Map.of(
                "name",
                organization.name(),
                "require_second_factor",
                organization.requiresSecondFactor(),
                "caps",
                organization.caps());
    }
}
