package qbash.contracts.guardrail;

import java.util.List;
import java.util.UUID;

/** A guardrail, as those who enforce it get it. Its judges work with its owner's access. */
public record GuardrailSpec(UUID id, String name, UUID ownerId, boolean organizationWide, List<Check> checks) {}
