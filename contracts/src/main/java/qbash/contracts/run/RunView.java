package qbash.contracts.run;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Question;
import qbash.contracts.operation.RunCause;
import qbash.contracts.operation.RunMode;
import qbash.contracts.text.Window;

/**
 * A run as its caller sees it. It has {@code progress} until it ends, and then an output or an error.
 *
 * @param outputWindow in place of the output, for a service that asked for an {@link OutputRange}
 * @param withheld why its values are not shown, if they are not
 * @param usage of models, by it and its children
 */
public record RunView(
        UUID executionId,
        @Nullable UUID taskId,
        int revision,
        RunMode mode,
        Origin origin,
        RunStatus status,
        int attempts,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Instant nextAttemptAt,
        @Nullable Progress progress,
        @Nullable JsonText output,
        @Nullable Window outputWindow,
        @Nullable RunError error,
        @Nullable String withheld,
        @Nullable Blocked blocked,
        Chat.@Nullable Usage usage,
        @Nullable String conversationId,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<OutputFile> files) {
    /**
     * A file that the output names.
     *
     * @param url a page of the console, at which the run's starter can open it
     * @param base64 its content if it is a small image, for a service that asked for an {@link OutputRange}
     */
    public record OutputFile(
            UUID fileId,
            String name,
            String mediaType,
            long size,
            String url,
            @Nullable String base64) {}

    /** Also the answer for a run that exists and is someone else's. */
    public static QbashException notFound() {
        return new QbashException(ErrorCode.NOT_FOUND, "There is no run with this execution id that you can see here.");
    }

    /** Whether there is any point in waiting for it: it has not ended, and does not wait for its caller. */
    @JsonIgnore
    public boolean isBusy() {
        return !status.isFinal() && (progress == null || progress.request().isEmpty());
    }

    public RunView with(@Nullable Window window) {
        return with(null, window, List.of());
    }

    public RunView with(@Nullable JsonText whole, @Nullable Window window, List<OutputFile> named) {
        return new RunView(
                executionId,
                taskId,
                revision,
                mode,
                origin,
                status,
                attempts,
                createdAt,
                startedAt,
                finishedAt,
                nextAttemptAt,
                progress,
                whole,
                window,
                error,
                withheld,
                blocked,
                usage,
                conversationId,
                named);
    }

    /** With each text that its task has had a say in changed. */
    public RunView withTexts(UnaryOperator<String> change) {
        return new RunView(
                executionId,
                taskId,
                revision,
                mode,
                origin,
                status,
                attempts,
                createdAt,
                startedAt,
                finishedAt,
                nextAttemptAt,
                progress == null || progress.latestLogLine == null
                        ? progress
                        : new Progress(
                                progress.logLines,
                                change.apply(progress.latestLogLine),
                                progress.question,
                                progress.approvalId),
                output == null ? null : JsonText.of(change.apply(output.display())),
                outputWindow == null
                        ? null
                        : new Window(
                                change.apply(outputWindow.text()),
                                outputWindow.totalCharacters(),
                                outputWindow.nextOffset()),
                error == null
                        ? null
                        : error.with(
                                change.apply(error.message()),
                                error.traceback() == null ? null : change.apply(error.traceback())),
                withheld,
                blocked,
                usage,
                conversationId,
                files);
    }

    /** It has the id of the token that sent it only if it is a snippet. */
    public record Origin(
            RunCause cause,
            UUID memberId,
            @Nullable UUID tokenId,
            @Nullable UUID serverId,
            @Nullable UUID parentId,
            @Nullable UUID triggerId,
            @Nullable String trigger,
            @Nullable String eventId) {}

    /** It has a question, or the id of a held call, while it or a run under it waits for its starter. */
    public record Progress(
            long logLines,
            @Nullable String latestLogLine,
            @Nullable Question question,
            @Nullable UUID approvalId) {
        public static final Progress NONE = new Progress(0, null, null, null);

        /** What the starter's assistant has to do before the run can go on. */
        public Optional<String> request() {
            if (question != null) {
                return Optional.of(
                        "The agent asks: %s Put that to the person, and pass their answer to answer_question with the gate_id %s."
                                .formatted(question.question(), question.gateId()));
            }
            return Optional.ofNullable(approvalId)
                    .map(id ->
                            "A call waits for the person's permission. They approve or deny it in the console's inbox, or see it with `qbash approval show %s`."
                                    .formatted(id));
        }
    }

    /** What a preview and its children would have written: how many writes, and the first of them. */
    public record Blocked(int count, List<BlockedWrite> writes) {}

    public record BlockedWrite(
            UUID executionId,
            int step,
            String name,
            @Nullable JsonText inputs,
            boolean cut) {}
}
