package qbash.registry.tools.run;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.model.AgentMessages;
import qbash.registry.execution.conversation.NoteService;
import qbash.registry.execution.conversation.TurnService;
import qbash.registry.execution.file.FileTransfer;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** What a stored agent and its runner call for its conversation, plan, notes and files. */
@Singleton
class AgentRunTools implements ToolHandlerGroup {
    record Remember(String note) {}

    record Recall(String query) {}

    record Forget(String noteId) {}

    record WriteFile(String name, @Nullable String mediaType, String text) {}

    private final TurnService turns;
    private final NoteService notes;
    private final FileTransfer files;

    AgentRunTools(TurnService turns, NoteService notes, FileTransfer files) {
        this.turns = turns;
        this.notes = notes;
        this.files = files;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(AgentMessages.BEGIN, BuiltInTool.None.class, (call, _) -> turns.begin(call.attempt())),
                BuiltInTool.action(
                        AgentMessages.SAVE,
                        AgentMessages.Save.class,
                        (call, saved) -> turns.save(call.attempt(), saved)),
                BuiltInTool.action(
                        AgentMessages.SHOW_PLAN,
                        AgentMessages.PlanProgress.class,
                        (call, plan) -> turns.showPlan(call.attempt(), plan)),
                // These two are made only once a person has approved them, which is all that they are for.
                BuiltInTool.action(AgentMessages.APPROVE_PLAN, BuiltInTool.None.class, (_, _) -> {}),
                BuiltInTool.action(AgentMessages.APPROVE_STEP, BuiltInTool.None.class, (_, _) -> {}),
                BuiltInTool.of(
                        "remember", Remember.class, (call, given) -> notes.remember(call.attempt(), given.note())),
                BuiltInTool.of("recall", Recall.class, (call, given) -> notes.recall(call.attempt(), given.query())),
                BuiltInTool.action(
                        "forget", Forget.class, (call, given) -> notes.forget(call.attempt(), given.noteId())),
                BuiltInTool.of(
                        AgentMessages.WRITE_FILE,
                        WriteFile.class,
                        (call, file) -> files.write(
                                call.attempt(),
                                new FileTransfer.Write(
                                        null,
                                        Optional.empty(),
                                        file.name(),
                                        file.mediaType(),
                                        file.text(),
                                        null,
                                        false))));
    }
}
