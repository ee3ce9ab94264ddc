package qbash.runner.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.SdkCall;

/** One line from a task's process: a verb, a space and JSON. Task code can write anything here, so nothing is trusted. */
public sealed interface Frame {
    record Log(String text) implements Frame {}

    record Call(SdkCall call) implements Frame {}

    /** Of a named step. */
    record Begin(
            int step,
            @Nullable Integer parent,
            String name,
            @Nullable JsonText inputs) implements Frame {}

    record End(
            int step, @Nullable JsonText result, @Nullable String error) implements Frame {}

    record Output(@Nullable JsonText value) implements Frame {}

    /** Asks whether a connection would be let through. The port is 0 if only a name is being looked up. */
    record Reach(int step, String host, int port) implements Frame {}

    record State(AttemptResult.StateChanges changes) implements Frame {}

    record Done() implements Frame {}

    /** Tests that fail have an output all the same: their results. */
    record Failed(
            String message,
            @Nullable Integer line,
            @Nullable String traceback,
            boolean overLimit,
            boolean withOutput) implements Frame {}

    static Frame parse(byte[] line) {
        int space = 0;
        while (space < line.length && line[space] != ' ') {
            space++;
        }
        byte[] json = Arrays.copyOfRange(line, space, line.length);
        try {
            return switch (new String(line, 0, space, UTF_8)) {
                case "log" -> new Log(present(Json.read(json, String.class)));
                case "call" -> new Call(whole(Json.read(json, SdkCall.class)));
                case "begin" -> whole(Json.read(json, Begin.class));
                case "end" -> present(Json.read(json, End.class));
                case "output" -> new Output(Json.read(json, JsonText.class));
                case "reach" -> whole(Json.read(json, Reach.class));
                case "state" -> new State(whole(Json.read(json, AttemptResult.StateChanges.class)));
                case "done" -> new Done();
                case "failed" -> whole(Json.read(json, Failed.class));
                default -> throw new QbashException(ErrorCode.INVALID_REQUEST, "It is no message of the SDK's.");
            };
        } catch (QbashException unreadable) {
            throw new QbashException(
                    ErrorCode.TASK_FAILED,
                    "The task sent the runner something that it cannot use. " + unreadable.getMessage());
        }
    }

    private static SdkCall whole(@Nullable SdkCall call) {
        SdkCall given = present(call);
        return new SdkCall(
                given.step(),
                given.parent(),
                present(given.kind()),
                given.source(),
                present(given.operation()),
                present(given.arguments()),
                SdkCall.Maker.CODE);
    }

    private static Failed whole(@Nullable Failed failed) {
        Failed given = present(failed);
        return new Failed(present(given.message), given.line, given.traceback, given.overLimit, given.withOutput);
    }

    private static Reach whole(@Nullable Reach reach) {
        Reach given = present(reach);
        return new Reach(given.step, present(given.host), given.port);
    }

    private static AttemptResult.StateChanges whole(AttemptResult.@Nullable StateChanges changes) {
        AttemptResult.StateChanges given = present(changes);
        if (!present(given.changed()).json().startsWith("{")) {
            throw new QbashException(ErrorCode.INVALID_REQUEST, "The state is no object.");
        }
        given.removed().forEach(Frame::present);
        return given;
    }

    private static Begin whole(@Nullable Begin begin) {
        Begin given = present(begin);
        return new Begin(given.step, given.parent, present(given.name), given.inputs);
    }

    private static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new QbashException(ErrorCode.INVALID_REQUEST, "A value is missing.");
        }
        return value;
    }
}
