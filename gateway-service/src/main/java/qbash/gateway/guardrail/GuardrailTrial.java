package qbash.gateway.guardrail;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.FiredCheck;
import qbash.gateway.call.AuthorizedToolset;
import qbash.gateway.call.CallChecks;

/** Tries one guardrail on a sample. Nothing is called but its judges. */
@Singleton
public class GuardrailTrial {
    public record Sample(
            JsonNode sample,
            Check.@Nullable Stage stage,
            @Nullable String tool) {}

    /** {@code sample} is as it would go on. One that is blocked has a {@code message} in its place. */
    public record Report(
            Verdict outcome,
            List<FiredCheck> firedChecks,
            @Nullable JsonNode sample,
            @Nullable String message) {}

    public enum Verdict {
        PASSED,
        MASKED,
        ASKS,
        BLOCKED
    }

    private final Inspector inspector;

    GuardrailTrial(Inspector inspector) {
        this.inspector = inspector;
    }

    /** The toolset is the guardrail's own package, to which the caller has been admitted. */
    public Future<Report> run(AuthorizedToolset guardrail, Sample given) {
        CallChecks checks = new CallChecks();
        checks.add(guardrail.tools().checksOf(guardrail.packageKey().id()));
        Check.Stage stage = requireNonNullElseGet(
                given.stage(),
                () -> checks.all().stream()
                        .map(check -> check.check().on().getFirst())
                        .findFirst()
                        .orElse(Check.Stage.RESULT));
        return inspector
                .inspect(
                        checks,
                        Subject.of(stage, requireNonNullElse(given.tool(), ""), "", given.sample()),
                        guardrail.packageKey())
                .map(checked -> {
                    Verdict unasked = checked.equals(given.sample()) ? Verdict.PASSED : Verdict.MASKED;
                    return new Report(
                            checks.asking().isEmpty() ? unasked : Verdict.ASKS, checks.fired(), checked, null);
                })
                .recover(failure -> QbashException.from(failure).code() == ErrorCode.BLOCKED_BY_GUARDRAIL
                        ? Future.succeededFuture(
                                new Report(Verdict.BLOCKED, checks.fired(), null, failure.getMessage()))
                        : Future.failedFuture(failure));
    }
}
