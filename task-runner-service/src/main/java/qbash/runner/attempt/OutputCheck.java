package qbash.runner.attempt;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.BooleanSupplier;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.guardrail.Check;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Source;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;

/** Has the guardrails of a run check its output, before that is stored. */
final class OutputCheck {
    /** How long it waits for a gateway that is down. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private OutputCheck() {}

    static AttemptResult apply(AttemptContext context, AttemptResult result, BooleanSupplier stillWanted) {
        Lease lease = context.lease();
        JsonText output = result.output();
        if (output == null
                || lease.guardrails().stream()
                        .flatMap(guardrail -> guardrail.checks().stream())
                        .noneMatch(check -> check.on().contains(Check.Stage.RESULT))) {
            return result;
        }
        SdkCall call = new SdkCall(
                0,
                null,
                Source.Kind.GENERAL,
                null,
                BuiltInOperations.CHECK_OUTPUT.name(),
                JsonText.of(Map.of("inputs", lease.program().inputs(), "output", output)),
                SdkCall.Maker.CODE);
        Instant deadline = Instant.now().plus(PATIENCE);
        SdkAnswer checked = context.pipeline()
                .apply(call, () -> stillWanted.getAsBoolean() && Instant.now().isBefore(deadline));
        return checked.error() == null
                ? new AttemptResult(result.kind(), checked.value(), result.error(), result.state())
                : AttemptResult.error(ErrorCode.BLOCKED_BY_GUARDRAIL, checked.error());
    }
}
