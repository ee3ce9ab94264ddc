package qbash.contracts.guardrail;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The guardrails of a package.
 *
 * @param toAll the organization's first
 * @param bySource those that hold only for the tools of one source, by its id
 */
public record AttachedGuardrails(List<GuardrailSpec> toAll, Map<UUID, List<GuardrailSpec>> bySource) {
    public static final AttachedGuardrails NONE = new AttachedGuardrails(List.of(), Map.of());
}
