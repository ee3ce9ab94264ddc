package qbash.runner.attempt;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Source;
import qbash.contracts.run.CheckpointMessages;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.runtime.concurrent.Blocking;

/** Answers a script's {@code qbash.sleep}: by waiting in no slot, or by ending the attempt. */
final class SleepCall {

    private SleepCall() {}

    static boolean handles(SdkCall call) {
        return call.kind() == Source.Kind.GENERAL && call.operation().equals(CheckpointMessages.SLEEP);
    }

    static SdkAnswer answer(AttemptContext context, SdkCall call, BooleanSupplier stillWanted, Runnable suspend) {
        SdkAnswer answer = context.pipeline().apply(call, stillWanted);
        if (answer.value() == null) {
            return answer;
        }
        CheckpointMessages.Wake wake = answer.value().read(CheckpointMessages.Wake.class);
        if (wake.suspend()) {
            context.log()
                    .add("Sleeping until %s."
                            .formatted(Instant.now().plus(wake.left()).truncatedTo(ChronoUnit.SECONDS)));
            suspend.run();
            return SdkAnswer.failed("The attempt has ended.");
        }
        long end = System.nanoTime() + wake.left().toNanos();
        Supplier<SdkAnswer> wait = () -> {
            while (end - System.nanoTime() > 0 && stillWanted.getAsBoolean()) {
                Blocking.sleep(Duration.ofNanos(Math.clamp(end - System.nanoTime(), 0, Execution.TICK.toNanos())));
                context.slot().idle();
            }
            return SdkAnswer.of(JsonText.of(true));
        };
        // With no place to wait, it keeps its slot, and its time limit goes on.
        return wake.left().isPositive() ? context.slot().whileWaiting(wait).orElseGet(wait) : wait.get();
    }
}
