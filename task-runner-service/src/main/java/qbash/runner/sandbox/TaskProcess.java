package qbash.runner.sandbox;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import qbash.common.json.Json;
import qbash.common.run.SdkAnswer;

/** The process of one attempt. Closing it kills it and removes its files. */
public final class TaskProcess implements AutoCloseable {
    record Answer(int step, SdkAnswer answer) {}

    private final Pipe pipe;
    private final Path scratch;
    private final Usage usage;
    private final CompletableFuture<OptionalInt> exit;
    private final Runnable kill;

    TaskProcess(Pipe pipe, Path scratch, Usage usage, CompletableFuture<OptionalInt> exit, Runnable kill) {
        this.pipe = pipe;
        this.scratch = scratch;
        this.usage = usage;
        this.exit = exit;
        this.kill = kill;
    }

    /** Empty once the process has closed its pipe, which is usually by ending. */
    public Optional<Frame> read() {
        return Optional.ofNullable(pipe.readLine()).map(Frame::parse);
    }

    public void answer(int step, SdkAnswer answer) {
        send(new Answer(step, answer));
    }

    void send(Object message) {
        pipe.writeLine(Json.bytes(message));
    }

    /** The exit status, negative for a signal. Empty if the process went down with the warm interpreter. */
    public OptionalInt awaitExit() {
        return exit.join();
    }

    /** What the process has too much of, if anything. */
    public Optional<String> excess() {
        return usage.excess();
    }

    @Override
    public void close() {
        kill.run();
        pipe.close();
        awaitExit();
        Folders.delete(scratch);
    }
}
