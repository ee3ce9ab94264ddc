package qbash.runner.attempt;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.Source;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.CheckpointMessages;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.RunError;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.runner.sandbox.Frame;
import qbash.runner.sandbox.TaskProcess;
import qbash.runtime.budget.Budget;
import qbash.runtime.budget.HeapBudgets;
import qbash.runtime.budget.LargeJson;
import qbash.runtime.concurrent.Blocking;

/** One attempt's work: a script in the sandbox, or a conversation with a model. It ends for the first reason that comes: its own, or one imposed on it. */
final class Execution implements AutoCloseable {
    /** How often log lines go out and limits are checked. */
    static final Duration TICK = Duration.ofMillis(100);

    private static final int MAX_CALLS_IN_FLIGHT = 8;
    private static final int SIGKILL = 9;

    /** The large values that tasks have sent, for as long as they are kept. A task can wait longer than a request. */
    private static final Budget LARGE_VALUES = HeapBudgets.largeRequests(Duration.ofMinutes(1));

    private final UUID memberId;
    private final AttemptLog log;
    private final StepRecorder steps;
    private final BiFunction<SdkCall, BooleanSupplier, SdkAnswer> platform;
    private final Semaphore calls = new Semaphore(MAX_CALLS_IN_FLIGHT);
    private final CompletableFuture<AttemptResult> ending = new CompletableFuture<>();

    /** The numbers of its named steps, by the script's own. */
    private final Map<Integer, Integer> named = new HashMap<>();

    private @Nullable JsonText output;
    private AttemptResult.@Nullable StateChanges state;
    private Budget.Reservation outputReservation;
    private boolean closed;
    private @Nullable TaskProcess followed;

    Execution(
            UUID memberId,
            AttemptLog log,
            StepRecorder steps,
            BiFunction<SdkCall, BooleanSupplier, SdkAnswer> platform) {
        this.memberId = memberId;
        this.outputReservation = LARGE_VALUES.open(memberId);
        this.log = log;
        this.steps = steps;
        this.platform = platform;
    }

    /** For Python that leaves no record, and can call nothing. */
    static Execution isolated() {
        return new Execution(
                UUID.randomUUID(),
                new AttemptLog(new Attempt(UUID.randomUUID(), 1), AttemptLog.NO_LINES, 0, new SecretMask(), _ -> {}),
                new StepRecorder(DataLogging.NONE, new SecretMask()),
                (_, _) -> SdkAnswer.failed("There is nothing to call."));
    }

    void follow(TaskProcess process) {
        follow(process, (_, _) -> Optional.of("There is no network."));
    }

    /** {@code refusals} says why a host may not be reached at a port, if it may not. */
    void follow(TaskProcess process, BiFunction<String, Integer, Optional<String>> refusals) {
        followed = process;
        begin(() -> {
            while (isRunning()) {
                try (Budget.Reservation reservation = LARGE_VALUES.open(memberId)) {
                    process.read(reservation)
                            .ifPresentOrElse(
                                    frame -> handle(frame, reservation, process, refusals), () -> end(exited(process)));
                }
            }
        });
    }

    /** The work is to {@link #end} this. If it throws, that does. */
    void begin(Runnable work) {
        Thread.startVirtualThread(() -> {
            try {
                work.run();
            } catch (RuntimeException failure) {
                QbashException reason = QbashException.from(failure);
                end(AttemptResult.error(reason.code(), reason.getMessage()));
            }
        });
    }

    /** The ending, if it comes within the time. */
    Optional<AttemptResult> await(Duration limit) {
        try {
            return Optional.of(ending.get(limit.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException stillGoing) {
            return Optional.empty();
        } catch (InterruptedException | ExecutionException e) {
            return Optional.of(AttemptResult.LOST);
        }
    }

    AttemptResult awaitResult(Duration timeout, Slot slot, Runnable eachTick) {
        Duration began = slot.working();
        while (true) {
            Optional<AttemptResult> reached = await(TICK);
            if (reached.isPresent()) {
                return reached.get();
            }
            eachTick.run();
            if (slot.working().minus(began).compareTo(timeout) > 0) {
                end(AttemptResult.timeout(timeout));
            }
        }
    }

    boolean isRunning() {
        return !ending.isDone();
    }

    void end(AttemptResult reason) {
        ending.complete(reason);
    }

    /** Waits for its process to be gone, which takes longer than to report how it ended. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            outputReservation.close();
        }
        if (followed != null) {
            followed.close();
        }
    }

    private void handle(
            Frame frame,
            Budget.Reservation reservation,
            TaskProcess process,
            BiFunction<String, Integer, Optional<String>> refusals) {
        switch (frame) {
            case Frame.Log(String text) -> log.add(text);
            case Frame.Call(SdkCall call) -> forward(call, reservation.transfer(), process);
            case Frame.Begin block -> {
                int number = steps.nextNumber();
                if (number <= StepRecorder.MAX_STEPS) {
                    named.put(block.step(), number);
                }
                steps.begin(number, named.get(block.parent()), block.name(), block.inputs());
            }
            case Frame.End block ->
                steps.end(
                        named.getOrDefault(block.step(), 0), new SdkAnswer(block.result(), block.error(), false, null));
            case Frame.Output latest -> keepOutput(latest.value(), reservation);
            case Frame.Reach(int step, String host, int port) ->
                process.answer(
                        step, new SdkAnswer(null, refusals.apply(host, port).orElse(null), false, null));
            case Frame.State(AttemptResult.StateChanges changes) -> keepState(changes);
            case Frame.Done _ -> end(new AttemptResult(AttemptResult.Kind.SUCCESS, output, null, state));
            case Frame.Failed failed ->
                end(new AttemptResult(
                        AttemptResult.Kind.ERROR,
                        failed.withOutput() ? output : null,
                        new RunError(
                                failed.overLimit() ? ErrorCode.LIMIT_EXCEEDED : ErrorCode.TASK_FAILED,
                                failed.message(),
                                failed.line(),
                                failed.traceback())));
        }
    }

    private void keepState(AttemptResult.StateChanges changes) {
        if (changes.changed().json().length() + Json.text(changes.removed()).length()
                > 2 * AttemptResult.StateChanges.MAX_BYTES) {
            throw AttemptResult.StateChanges.tooLarge();
        }
        state = changes;
    }

    private synchronized void keepOutput(@Nullable JsonText latest, Budget.Reservation reservation) {
        if (!closed) {
            output = latest;
            outputReservation.close();
            outputReservation = reservation.transfer();
        }
    }

    /** Threads of a task may call side by side. Past the cap the pipe is not read, which holds them back. */
    private void forward(SdkCall given, Budget.Reservation reservation, TaskProcess process) {
        calls.acquireUninterruptibly();
        boolean recorded =
                given.kind() != Source.Kind.GENERAL || !CheckpointMessages.OPERATIONS.contains(given.operation());
        SdkCall call = new SdkCall(
                recorded ? steps.nextNumber() : 0,
                named.get(given.parent()),
                given.kind(),
                given.source(),
                given.operation(),
                given.arguments(),
                SdkCall.Maker.CODE);
        if (recorded) {
            steps.begin(
                    call.step(),
                    call.parent(),
                    call.operation() + (call.source() == null ? "" : " on " + call.source()),
                    call.arguments());
        }
        begin(() -> {
            try (reservation) {
                if (isRunning()) {
                    SdkAnswer answer = platform.apply(call, this::isRunning);
                    steps.end(call.step(), answer);
                    // A script that heard how its attempt was ended could act on that.
                    if (isRunning()) {
                        deliver(given.step(), answer, process);
                    }
                }
            } finally {
                calls.release();
            }
        });
    }

    /** A task that does not read its answers must not pile them up here. */
    private void deliver(int step, SdkAnswer answer, TaskProcess process) {
        int length = answer.value() == null ? 0 : answer.value().json().length();
        try (Budget.Reservation reservation = HeapBudgets.LARGE_ANSWERS.open(memberId)) {
            Blocking.await(reservation.growTo(LargeJson.isLarge(length) ? length : 0));
            process.answer(step, answer);
        } catch (QbashException noRoom) {
            throw HeapBudgets.answerDropped();
        }
    }

    /** The process went without a last word, as after {@code os._exit}, a crash, or a limit. */
    private AttemptResult exited(TaskProcess process) {
        OptionalInt status = process.awaitExit();
        if (status.isEmpty()) {
            return AttemptResult.LOST;
        }
        int code = status.getAsInt();
        if (code == 0) {
            return AttemptResult.success(output);
        }
        String how = code > 0 ? "exited with status " + code : "was ended by signal " + -code;
        RunError error = process.excess()
                .map(excess -> RunError.of(ErrorCode.LIMIT_EXCEEDED, excess))
                .orElseGet(() -> RunError.of(
                        ErrorCode.TASK_FAILED,
                        "The task's process " + how + (code == -SIGKILL ? ", perhaps for lack of memory." : ".")));
        return AttemptResult.error(process.dumpStack().explain(error));
    }
}
