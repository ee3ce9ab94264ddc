package qbash.contracts.guardrail;

import java.util.List;
import java.util.UUID;

/**
 * A guardrail, as those who enforce it get it. Its judges work with its owner's access.
 *
 * @param blind whether its owner may not see the values here, so that its checks that ask, or have a judge, are left out
 */
public record GuardrailSpec(
        UUID id, String name, UUID ownerId, boolean organizationWide, List<Check> checks, boolean blind) {
    public GuardrailSpec blinded() {
        return new GuardrailSpec(id, name, ownerId, organizationWide, checks, true);
    }
}
