package qbash.runner.attempt;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.tracing.Traceparent;

/** Waits for a person to decide on a run's call, by asking for the call again and again. */
final class ApprovalWait {
    private static final Duration POLL = Duration.ofSeconds(1);

    private ApprovalWait() {}

    /** @param send gives nothing while the call is held */
    static <T> T send(Slot slot, Supplier<Optional<T>> send, BooleanSupplier stillWanted, Function<String, T> failure) {
        return send.get()
                .or(
                        () -> slot.whileWaiting(
                                () -> Traceparent.untraced(() -> poll(slot, send, stillWanted))
                                        .orElseGet(
                                                () -> failure.apply(
                                                        "The call was not made. Nothing was waiting for it any more when it could have been approved."))))
                .orElseGet(
                        () -> failure.apply(
                                "The call was not made. It has to wait for a person, and too many of your or your organization's runs wait already."));
    }

    private static <T> Optional<T> poll(Slot slot, Supplier<Optional<T>> send, BooleanSupplier stillWanted) {
        Optional<T> answer = Optional.empty();
        while (answer.isEmpty() && stillWanted.getAsBoolean()) {
            Blocking.sleep(POLL);
            slot.idle();
            answer = stillWanted.getAsBoolean() ? send.get() : answer;
        }
        return answer;
    }
}
