package qbash.registry.identity.member;

import java.util.List;
import java.util.UUID;
import qbash.registry.identity.edit.Edit;
import qbash.registry.shared.api.ValidationContext;

/** The guardrails that hold for every call in an organization. */
public interface OrganizationGuardrails {
    List<String> namesIn(UUID organizationId);

    /** The editor is an administrator. */
    void replace(List<String> names, Edit edit, ValidationContext validation);
}
