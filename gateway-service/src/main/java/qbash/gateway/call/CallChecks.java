package qbash.gateway.call;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.guardrail.FiredCheck;

/** The guardrails' checks that hold for one call, and those of them that have fired. */
public final class CallChecks {
    private final Set<FiredCheck> fired = Collections.synchronizedSet(new LinkedHashSet<>());
    private volatile List<CompiledCheck> all = List.of();

    /** Each guardrail counts once, however often it is attached. The organization's come first, and then those that are added first. */
    public void add(List<CompiledCheck> more) {
        if (!more.isEmpty()) {
            Set<UUID> held = all.stream().map(check -> check.guardrail().id()).collect(Collectors.toSet());
            all = Stream.concat(
                            all.stream(),
                            more.stream()
                                    .filter(check ->
                                            !held.contains(check.guardrail().id())))
                    .sorted(Comparator.comparing(check -> !check.guardrail().organizationWide()))
                    .toList();
        }
    }

    public List<CompiledCheck> all() {
        return all;
    }

    public List<CompiledCheck> on(Check.Stage stage) {
        return all.stream().filter(check -> check.isOn(stage)).toList();
    }

    /** Whether nothing of an answer may go out before all of it has been checked. */
    public boolean hidesAnswers() {
        return all.stream()
                .anyMatch(check ->
                        check.hides() && (check.isOn(Check.Stage.RESULT) || check.isOn(Check.Stage.MODEL_OUTPUT)));
    }

    public void note(FiredCheck check) {
        fired.add(check);
    }

    public List<FiredCheck> fired() {
        return List.copyOf(fired);
    }

    /** Those that want a person's approval. */
    public List<FiredCheck> asking() {
        return all.isEmpty()
                ? List.of()
                : all.stream()
                        .map(check -> check.firedAt(Check.Stage.ARGUMENTS))
                        .filter(check -> check.action() == Check.Action.ASK && fired.contains(check))
                        .toList();
    }
}
