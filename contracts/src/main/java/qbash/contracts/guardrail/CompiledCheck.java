package qbash.contracts.guardrail;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A guardrail's check, ready to be used again and again. */
public final class CompiledCheck {
    private final GuardrailSpec guardrail;
    private final int number;
    private final Check check;
    private final @Nullable Finder finder;

    private CompiledCheck(GuardrailSpec guardrail, int index) {
        this.guardrail = guardrail;
        this.number = index + 1;
        this.check = guardrail.checks().get(index);
        this.finder = check.finder().orElse(null);
    }

    public static List<CompiledCheck> of(List<GuardrailSpec> guardrails) {
        return guardrails.stream()
                .flatMap(guardrail -> IntStream.range(0, guardrail.checks().size())
                        .filter(index -> !(guardrail.blind()
                                && guardrail.checks().get(index).showsValues()))
                        .mapToObj(index -> new CompiledCheck(guardrail, index)))
                .toList();
    }

    public GuardrailSpec guardrail() {
        return guardrail;
    }

    public Check check() {
        return check;
    }

    public Optional<Finder> finder() {
        return Optional.ofNullable(finder);
    }

    public boolean isOn(Check.Stage stage) {
        return check.on().contains(stage);
    }

    /** Whether what it finds is not to be seen. */
    public boolean hides() {
        return check.action() == Check.Action.MASK || check.action() == Check.Action.BLOCK;
    }

    public FiredCheck firedAt(Check.Stage stage) {
        return new FiredCheck(guardrail.id(), guardrail.name(), number, check.detect(), stage, check.action(), false);
    }

    public FiredCheck failedAt(Check.Stage stage) {
        return new FiredCheck(
                guardrail.id(), guardrail.name(), number, check.detect(), stage, Check.Action.BLOCK, true);
    }

    /** As messages name it. */
    @Override
    public String toString() {
        return "check %d (%s) of the guardrail '%s'".formatted(number, check.detect(), guardrail.name());
    }
}
