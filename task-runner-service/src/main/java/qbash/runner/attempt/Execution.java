package qbash.runner.attempt;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.JsonText;
import qbash.common.run.Ending;
import qbash.common.run.RunError;
import qbash.common.run.SdkAnswer;
import qbash.common.run.SdkCall;
import qbash.runner.sandbox.Frame;
import qbash.runner.sandbox.TaskProcess;

/** One script's time in the sandbox. It ends for the first reason that comes: its own, or one imposed on it. */
final class Execution {
    private static final int MAX_CALLS_IN_FLIGHT = 8;
    private static final int SIGKILL = 9;

    private final AttemptLog log;
    private final AttemptSteps steps;
    private final BiFunction<SdkCall, BooleanSupplier, SdkAnswer> platform;
    private final Semaphore calls = new Semaphore(MAX_CALLS_IN_FLIGHT);
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private @Nullable JsonText output;

    Execution(AttemptLog log, AttemptSteps steps, BiFunction<SdkCall, BooleanSupplier, SdkAnswer> platform) {
        this.log = log;
        this.steps = steps;
        this.platform = platform;
    }

    void follow(TaskProcess process) {
        Thread.startVirtualThread(() -> {
            try {
                while (!ending.isDone()) {
                    process.read()
                            .ifPresentOrElse(frame -> handle(frame, process), () -> end(exited(process.awaitExit())));
                }
            } catch (RuntimeException failure) {
                QbashException reason = QbashException.from(failure);
                end(Ending.error(reason.code(), reason.getMessage()));
            }
        });
    }

    /** The ending, if it comes within the time. */
    Optional<Ending> await(Duration limit) {
        try {
            return Optional.of(ending.get(limit.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException stillGoing) {
            return Optional.empty();
        } catch (InterruptedException | ExecutionException e) {
            return Optional.of(Ending.LOST);
        }
    }

    void end(Ending reason) {
        ending.complete(reason);
    }

    private void handle(Frame frame, TaskProcess process) {
        switch (frame) {
            case Frame.Log(String text) -> log.add(text);
            case Frame.Call(SdkCall call) -> pass(call, process);
            case Frame.Begin named -> steps.begin(named.step(), named.parent(), named.name(), named.inputs());
            case Frame.End named -> steps.end(named.step(), new SdkAnswer(named.result(), named.error(), false, null));
            case Frame.Output latest -> output = latest.value();
            case Frame.Done _ -> end(Ending.success(output));
            case Frame.Failed failed ->
                end(new Ending(
                        Ending.Kind.ERROR,
                        failed.withOutput() ? output : null,
                        new RunError(
                                failed.overLimit() ? ErrorCode.LIMIT_EXCEEDED : ErrorCode.TASK_FAILED,
                                failed.message(),
                                failed.line())));
        }
    }

    /** Threads of a task may call side by side. Past the cap the pipe is not read, which holds them back. */
    private void pass(SdkCall call, TaskProcess process) {
        calls.acquireUninterruptibly();
        steps.begin(
                call.step(),
                call.parent(),
                call.operation() + (call.source() == null ? "" : " on " + call.source()),
                call.arguments());
        Thread.startVirtualThread(() -> {
            try {
                if (!ending.isDone()) {
                    SdkAnswer answer = platform.apply(call, () -> !ending.isDone());
                    steps.end(call.step(), answer);
                    process.answer(call.step(), answer);
                }
            } finally {
                calls.release();
            }
        });
    }

    /** The process went without a last word, as after {@code os._exit} or a crash. */
    private Ending exited(OptionalInt status) {
        if (status.isEmpty()) {
            return Ending.LOST;
        }
        int code = status.getAsInt();
        if (code == 0) {
            return Ending.success(output);
        }
        String how = code > 0 ? "exited with status " + code : "was ended by signal " + -code;
        return Ending.error(
                ErrorCode.TASK_FAILED,
                "The task's process " + how + (code == -SIGKILL ? ", perhaps for lack of memory." : "."));
    }
}
