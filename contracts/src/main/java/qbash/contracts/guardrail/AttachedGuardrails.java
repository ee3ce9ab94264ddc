package qbash.contracts.guardrail;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The guardrails of a package.
 *
 * @param toAll the organization's first
 * @param bySource those that hold only for the tools of one source, by its id
 */
public record AttachedGuardrails(List<GuardrailSpec> toAll, Map<UUID, List<GuardrailSpec>> bySource) {
    public static final AttachedGuardrails NONE = new AttachedGuardrails(List.of(), Map.of());

    public AttachedGuardrails changing(UnaryOperator<List<GuardrailSpec>> change) {
        return new AttachedGuardrails(
                change.apply(toAll),
                bySource.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, entry -> change.apply(entry.getValue()))));
    }

    public AttachedGuardrails with(UUID sourceId, List<GuardrailSpec> own) {
        Map<UUID, List<GuardrailSpec>> all = new HashMap<>(bySource);
        all.put(sourceId, own);
        return new AttachedGuardrails(toAll, all);
    }
}
