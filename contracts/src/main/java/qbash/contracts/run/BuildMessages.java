package qbash.contracts.run;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Question;
import qbash.contracts.text.Bytes;

/** What a runner and the registry say to each other during a turn of the builder. They are operations of its run. */
public final class BuildMessages {
    public static final String BEGIN = "begin_turn";
    public static final String SAVE_PROGRESS = "save_progress";
    public static final String WRITE_TASK = "write_task";
    public static final String WRITE_APP = "write_app";
    public static final String WRITE_PLAN = "propose_plan";
    public static final List<String> WRITERS = List.of(WRITE_TASK, WRITE_APP, WRITE_PLAN);

    /** Says how the work stands, and changes nothing. */
    public static final String REVIEW = "review_work";

    public static final String END = "end_turn";

    /** What a model is told of an app's page, whether it is the builder's or a coding assistant. */
    public static final String PAGE_GUIDE = Bytes.resource(BuildMessages.class, "app-page.md");

    private BuildMessages() {}

    /** What a turn is to write. */
    public enum Subject {
        TASK,
        PLAN,
        APP;

        public List<String> writers() {
            return switch (this) {
                case TASK -> List.of(WRITE_TASK);
                case PLAN -> List.of(WRITE_PLAN);
                case APP -> List.of(WRITE_APP, WRITE_TASK);
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Where an attempt begins.
     *
     * @param messages the earlier turns, and then what this one is to do
     * @param progress the last that an earlier attempt saved
     * @param ended if an earlier attempt got as far as the end
     */
    public record Turn(
            Subject subject,
            List<Chat.Message> messages,
            @Nullable JsonText progress,
            int maxSteps,
            int maxTokens,
            @Nullable Ended ended) {}

    /** The registry's word on a turn, since the save may be refused. */
    public record Ended(@Nullable String failure) {}

    /** How the draft stands after a write. With no problem, it is ready once its {@code tests} pass, if there are any to run.
     *
     * @param maySkip whether they are a person's, who may have meant some to be skipped
     */
    public record Review(@Nullable String problem, List<String> warnings, List<Program> tests, boolean maySkip) {
        public static Review untested(@Nullable String problem, List<String> warnings) {
            return new Review(problem, warnings, List.of(), false);
        }
    }

    /** How a turn ended, with the results of the last run of the tests. */
    public record Conclusion(
            Kind kind,
            String message,
            @Nullable Question question,
            @Nullable JsonText tests) {
        public enum Kind {
            READY,
            QUESTION,
            FAILED
        }
    }
}
