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
import qbash.common.run.SdkCall;
import qbash.runner.sandbox.Frame;
import qbash.runner.sandbox.TaskProcess;

/** One script's time in the sandbox. It ends for the first reason that comes: its own, or one imposed on it. */
final class Execution {
    private static final int MAX_CALLS_IN_FLIGHT = 8;
    private static final int SIGKILL = 9;

    private final TaskProcess process;
    private final AttemptLog log;
    private final BiFunction<SdkCall, BooleanSupplier, JsonText> gateway;
    private final Semaphore calls = new Semaphore(MAX_CALLS_IN_FLIGHT);
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private @Nullable JsonText output;

    Execution(TaskProcess process, AttemptLog log, BiFunction<SdkCall, BooleanSupplier, JsonText> gateway) {
        this.process = process;
        this.log = log;
        this.gateway = gateway;
        Thread.startVirtualThread(this::follow);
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

    private void follow() {
        try {
            while (!ending.isDone()) {
                process.read().ifPresentOrElse(this::handle, () -> end(exited(process.awaitExit())));
            }
        } catch (RuntimeException failure) {
            QbashException reason = QbashException.from(failure);
            end(Ending.error(reason.code(), reason.getMessage()));
        }
    }

    private void handle(Frame frame) {
        switch (frame) {
            case Frame.Log(String text) -> log.add(text);
            case Frame.Call(SdkCall call) -> pass(call);
            case Frame.Output latest -> output = latest.value();
            case Frame.Done _ -> end(Ending.success(output));
            case Frame.Failed failed ->
                end(Ending.error(new RunError(
                        failed.overLimit() ? ErrorCode.LIMIT_EXCEEDED : ErrorCode.TASK_FAILED,
                        failed.message(),
                        failed.line())));
        }
    }

    /** Threads of a task may call side by side. Past the cap the pipe is not read, which holds them back. */
    private void pass(SdkCall call) {
        calls.acquireUninterruptibly();
        Thread.startVirtualThread(() -> {
            try {
                if (!ending.isDone()) {
                    process.answer(call.step(), gateway.apply(call, () -> !ending.isDone()));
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
