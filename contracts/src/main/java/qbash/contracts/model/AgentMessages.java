package qbash.contracts.model;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** What an agent's runner asks of the registry. */
public final class AgentMessages {
    public static final String BEGIN = "conversation_begin";
    public static final String SAVE = "conversation_save";
    public static final String SHOW_PLAN = "plan_show";
    public static final String APPROVE_PLAN = "follow_plan";
    public static final String APPROVE_STEP = "begin_step";

    /** Its model is offered none of these. */
    public static final List<String> OPERATIONS = List.of(BEGIN, SAVE, SHOW_PLAN, APPROVE_PLAN, APPROVE_STEP);

    public static final List<String> NOTE_TOOLS = List.of("remember", "recall", "forget");
    public static final String WRITE_FILE = "write_file";

    private AgentMessages() {}

    /** Whether it is one that an agent has without any binding, if its run allows. */
    public static boolean isOwnTool(String name) {
        return NOTE_TOOLS.contains(name)
                || Set.of(WRITE_FILE, "read_file", Question.OPERATION).contains(name);
    }

    /**
     * What a run begins with.
     *
     * @param messages those of its conversation's earlier turns
     * @param isTurn whether it is a turn of a stored conversation
     * @param keepsNotes whether the person's notes are open to it, of which {@code notes} are the latest
     */
    public record Beginning(List<Chat.Message> messages, boolean isTurn, boolean keepsNotes, List<Note> notes) {}

    public record Note(UUID noteId, String text, Instant createdAt) {}

    /** The whole conversation, as it is after a turn. */
    public record Save(List<Chat.Message> messages) {}

    public record PlanProgress(List<StepProgress> steps) {}

    public record StepProgress(String name, StepStatus status) {}

    public enum StepStatus {
        PENDING,
        AWAITING_APPROVAL,
        RUNNING,
        DONE
    }
}
