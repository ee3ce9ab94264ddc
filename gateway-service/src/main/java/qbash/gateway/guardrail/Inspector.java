package qbash.gateway.guardrail;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.guardrail.Finder;
import qbash.contracts.guardrail.RuleExpression;
import qbash.contracts.guardrail.ValueScanner;
import qbash.contracts.packages.PackageKey;
import qbash.gateway.call.CallChecks;
import qbash.runtime.budget.LargeJson;
import qbash.runtime.concurrent.Blocking;

/** Has checks decide on one value. Those that mask go first, so a judge is not shown what they hide. */
@Singleton
class Inspector {
    private final LoadingCache<String, RuleExpression> rules =
            Caffeine.newBuilder().maximumSize(10_000).build(RuleExpression::new);

    private final Vertx vertx;
    private final Judge judge;

    Inspector(Vertx vertx, Judge judge) {
        this.vertx = vertx;
        this.judge = judge;
    }

    /** Gives the value as it may go on, or fails if it is blocked. */
    Future<JsonNode> inspect(CallChecks checks, Subject subject, PackageKey version) {
        List<CompiledCheck> due = checks.on(subject.stage());
        if (due.isEmpty()) {
            return Future.succeededFuture(subject.value());
        }
        Future<JsonNode> checked = run(due, subject.value(), () -> {
            ValueScanner scanner = ValueScanner.of(due);
            JsonNode masked = scanner.json(subject.value());
            Stream.concat(scanner.fired().stream(), due.stream().filter(check -> breaksRule(check, subject)))
                    .forEach(check -> fire(checks, check, subject.stage()));
            return masked;
        });
        for (CompiledCheck check : due) {
            if (check.check().judge().isPresent()) {
                checked = checked.compose(value -> judge.decide(check, subject, value, version)
                        .recover(failure -> Future.failedFuture(new ValueScanner.Undecided(check, failure)))
                        .map(verdict -> carryOut(verdict, checks, check, subject.stage(), value)));
            }
        }
        return blockIfUndecided(checked, checks, subject.stage());
    }

    /** For what only the checks with a finder look through. */
    <T> Future<T> scan(CallChecks checks, Check.Stage stage, Object size, Function<ValueScanner, T> work) {
        List<CompiledCheck> due = checks.on(stage);
        return blockIfUndecided(
                run(due, size, () -> {
                    ValueScanner scanner = ValueScanner.of(due);
                    T masked = work.apply(scanner);
                    scanner.fired().forEach(check -> fire(checks, check, stage));
                    return masked;
                }),
                checks,
                stage);
    }

    /** How long a pattern or a rule takes is up to its author. */
    private <T> Future<T> run(List<CompiledCheck> due, Object size, Supplier<T> work) {
        return due.stream()
                        .anyMatch(check ->
                                check.check().pattern() != null || check.check().expression() != null)
                ? Blocking.offLoop(vertx, work)
                : LargeJson.process(size, work);
    }

    private boolean breaksRule(CompiledCheck check, Subject subject) {
        String expression = check.check().expression();
        try {
            return expression != null
                    && rules.get(expression)
                            .holds(
                                    subject.tool(),
                                    subject.source(),
                                    subject.arguments(),
                                    subject.result().get());
        } catch (QbashException failure) {
            throw new ValueScanner.Undecided(check, failure);
        }
    }

    private static JsonNode carryOut(
            Judge.Verdict verdict, CallChecks checks, CompiledCheck check, Check.Stage stage, JsonNode value) {
        if (!verdict.fires()) {
            return value;
        }
        if (check.check().action() == Check.Action.MASK && verdict.texts().isEmpty()) {
            throw new ValueScanner.Undecided(
                    check, new QbashException(ErrorCode.TASK_FAILED, "Its task named no texts to mask."));
        }
        fire(checks, check, stage);
        Finder named = (text, found) -> verdict.texts().forEach(wanted -> {
            for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length())) {
                found.accept(new Finder.Finding(at, at + wanted.length(), "masked"));
            }
        });
        return new ValueScanner(Map.of(check, named)).json(value);
    }

    private static void fire(CallChecks checks, CompiledCheck check, Check.Stage stage) {
        checks.note(check.firedAt(stage));
        if (check.check().action() == Check.Action.BLOCK) {
            throw blocked(stage, "by %s.".formatted(check));
        }
    }

    private static <T> Future<T> blockIfUndecided(Future<T> checked, CallChecks checks, Check.Stage stage) {
        return checked.recover(failure -> Future.failedFuture(
                failure instanceof ValueScanner.Undecided undecided
                        ? undecided(
                                checks,
                                undecided.check(),
                                stage,
                                QbashException.from(requireNonNull(failure.getCause()))
                                        .getMessage())
                        : failure));
    }

    static QbashException undecided(CallChecks checks, CompiledCheck check, Check.Stage stage, String reason) {
        checks.note(check.failedAt(stage));
        return blocked(stage, "since %s could not be decided. %s".formatted(check, reason));
    }

    private static QbashException blocked(Check.Stage stage, String cause) {
        String what = switch (stage) {
            case ARGUMENTS -> "The call was not made. It was blocked ";
            case RESULT -> "The call was made, but its result was blocked ";
            case MODEL_INPUT -> "The model was not called. Its input was blocked ";
            case MODEL_OUTPUT -> "The model's reply was blocked ";
        };
        return new QbashException(ErrorCode.BLOCKED_BY_GUARDRAIL, what + cause);
    }
}
