package qbash.registry.tools.management;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Results;
import qbash.registry.catalog.manifest.TaskExporter;
import qbash.registry.catalog.manifest.TaskImporter;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.execution.calllog.ResourceCallService;
import qbash.registry.execution.conversation.ConversationService;
import qbash.registry.execution.conversation.NoteService;
import qbash.registry.identity.token.AccessTokenService;
import qbash.registry.shared.api.Paging;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** An agent's keys and export, the caller's own conversations and notes, and the logs of guardrails and databases. */
@Singleton
class AgentManagementTools implements ToolHandlerGroup {
    record OfTask(String taskId, @Nullable String cursor) {}

    record NewKey(String taskId, String name, Optional<String> expiresAt) {}

    record OfKey(String keyId) {}

    record Export(String taskId, Optional<Boolean> documents) {}

    record Import(ObjectNode export, boolean useExisting, boolean dryRun) {}

    record OfConversation(String conversationId, @Nullable String cursor) {}

    record OfNote(String taskId, String noteId) {}

    record OfAccount(String accountId, @Nullable String cursor) {}

    record OfGuardrail(String guardrail, @Nullable String cursor) {}

    private final AccessTokenService keys;
    private final TaskExporter exporter;
    private final TaskImporter importer;
    private final ConversationService conversations;
    private final NoteService notes;
    private final ResourceCallService calls;

    AgentManagementTools(
            AccessTokenService keys,
            TaskExporter exporter,
            TaskImporter importer,
            ConversationService conversations,
            NoteService notes,
            ResourceCallService calls) {
        this.keys = keys;
        this.exporter = exporter;
        this.importer = importer;
        this.conversations = conversations;
        this.notes = notes;
        this.calls = calls;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(
                        "list_access_keys",
                        OfTask.class,
                        (call, task) -> Results.all(keys.list(call.caller(), null, task.taskId()))),
                BuiltInTool.of(
                        "create_access_key",
                        NewKey.class,
                        (call, key) -> keys.createForTask(
                                call.context(),
                                key.taskId(),
                                key.name(),
                                key.expiresAt().orElse(null))),
                BuiltInTool.action(
                        "revoke_access_key", OfKey.class, (call, key) -> keys.revokeOfTask(call.caller(), key.keyId())),
                BuiltInTool.of(
                        "export_task",
                        Export.class,
                        (call, task) -> exporter.export(
                                call.caller(),
                                ResourceKind.TASK,
                                task.taskId(),
                                false,
                                task.documents().orElse(true))),
                BuiltInTool.of(
                        "import_task",
                        Import.class,
                        (call, given) -> importer.importBundle(
                                call.caller(), given.export(), given.useExisting(), given.dryRun())),
                BuiltInTool.of(
                        "list_conversations",
                        OfTask.class,
                        (call, task) -> conversations.list(call.caller(), task.taskId(), Paging.from(task.cursor()))),
                BuiltInTool.of(
                        "list_turns",
                        OfConversation.class,
                        (call, named) -> conversations.turns(
                                call.caller(), named.conversationId(), Paging.from(named.cursor()))),
                BuiltInTool.action(
                        "delete_conversation",
                        OfConversation.class,
                        (call, named) -> conversations.delete(call.caller(), named.conversationId())),
                BuiltInTool.of(
                        "list_notes",
                        OfTask.class,
                        (call, task) -> notes.list(call.caller(), task.taskId(), Paging.from(task.cursor()))),
                BuiltInTool.action(
                        "delete_note",
                        OfNote.class,
                        (call, note) -> notes.delete(call.caller(), note.taskId(), note.noteId())),
                BuiltInTool.of(
                        "list_queries",
                        OfAccount.class,
                        (call, named) -> calls.list(
                                call.caller(), ResourceKind.ACCOUNT, named.accountId(), Paging.from(named.cursor()))),
                BuiltInTool.of(
                        "list_guardrail_calls",
                        OfGuardrail.class,
                        (call, named) -> calls.list(
                                call.caller(),
                                ResourceKind.GUARDRAIL,
                                named.guardrail(),
                                Paging.from(named.cursor()))));
    }
}
