package qbash.registry.tools.management;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.json.Json;
import qbash.registry.catalog.account.AccountService;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.definition.EditOptions;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.shared.api.Paging;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** Reading, changing and deleting one resource, as its routes in the API do. Where the arguments are its definition, they stay JSON. */
@Singleton
class ResourceTools implements ToolHandlerGroup {
    private static final String ACCOUNT_PAGE = "/connectors/{id}";
    private static final String GUARDRAIL_PAGE = "/guardrails/{id}";

    record DeleteTask(String taskId, boolean force) {}

    record DeleteFolder(String folderId, boolean force) {}

    record OfAccount(String accountId, boolean force) {}

    record Listing(@Nullable String cursor) {}

    record SetSecret(String name, String value) {
        @Override
        public String toString() {
            return "secret " + name;
        }
    }

    record DeleteSecret(String name) {}

    record OfGuardrail(String guardrail, boolean force) {}

    private final CatalogService catalog;
    private final AccountService accounts;

    ResourceTools(CatalogService catalog, AccountService accounts) {
        this.catalog = catalog;
        this.accounts = accounts;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(
                        "delete_task",
                        DeleteTask.class,
                        (call, task) -> delete(call, ResourceKind.TASK, task.taskId(), task.force())),
                BuiltInTool.of(
                                "update_folder",
                                ObjectNode.class,
                                (call, keys) -> update(call, ResourceKind.FOLDER, "folder_id", keys))
                        .shownAt("/memory/{id}"),
                BuiltInTool.of(
                        "delete_folder",
                        DeleteFolder.class,
                        (call, folder) -> delete(call, ResourceKind.FOLDER, folder.folderId(), folder.force())),
                BuiltInTool.of(
                        "read_account",
                        OfAccount.class,
                        (call, account) -> catalog.get(call.caller(), ResourceKind.ACCOUNT, account.accountId())),
                BuiltInTool.of(
                                "create_account",
                                ObjectNode.class,
                                (call, keys) -> catalog.create(call.caller(), ResourceKind.ACCOUNT, keys, false))
                        .shownAt(ACCOUNT_PAGE),
                BuiltInTool.of(
                                "update_account",
                                ObjectNode.class,
                                (call, keys) -> update(call, ResourceKind.ACCOUNT, "account_id", keys))
                        .shownAt(ACCOUNT_PAGE),
                BuiltInTool.of(
                                "connect_account",
                                OfAccount.class,
                                (call, account) -> accounts.connect(call.caller(), account.accountId()))
                        .shownAt(ACCOUNT_PAGE),
                BuiltInTool.of(
                                "disconnect_account",
                                OfAccount.class,
                                (call, account) -> accounts.disconnect(call.caller(), account.accountId()))
                        .shownAt(ACCOUNT_PAGE),
                BuiltInTool.of(
                        "delete_account",
                        OfAccount.class,
                        (call, account) -> delete(call, ResourceKind.ACCOUNT, account.accountId(), account.force())),
                BuiltInTool.of(
                        "list_secrets",
                        Listing.class,
                        (call, page) -> catalog.list(call.caller(), ResourceKind.SECRET, Paging.from(page.cursor()))),
                BuiltInTool.action("set_secret", SetSecret.class, this::setSecret),
                BuiltInTool.of(
                        "delete_secret",
                        DeleteSecret.class,
                        (call, secret) -> delete(call, ResourceKind.SECRET, secret.name(), false)),
                BuiltInTool.of(
                        "list_guardrails",
                        Listing.class,
                        (call, page) ->
                                catalog.list(call.caller(), ResourceKind.GUARDRAIL, Paging.from(page.cursor()))),
                BuiltInTool.of(
                        "read_guardrail",
                        OfGuardrail.class,
                        (call, named) -> catalog.get(call.caller(), ResourceKind.GUARDRAIL, named.guardrail())),
                BuiltInTool.of(
                                "create_guardrail",
                                ObjectNode.class,
                                (call, keys) -> catalog.create(call.caller(), ResourceKind.GUARDRAIL, keys, false))
                        .shownAt(GUARDRAIL_PAGE),
                BuiltInTool.of(
                                "update_guardrail",
                                ObjectNode.class,
                                (call, keys) -> update(call, ResourceKind.GUARDRAIL, "guardrail", keys))
                        .shownAt(GUARDRAIL_PAGE),
                BuiltInTool.of(
                        "delete_guardrail",
                        OfGuardrail.class,
                        (call, named) -> delete(call, ResourceKind.GUARDRAIL, named.guardrail(), named.force())));
    }

    private ObjectNode update(BuiltInCall call, ResourceKind kind, String idKey, ObjectNode keys) {
        return catalog.change(
                call.caller(),
                new CatalogService.Locator(kind, keys.remove(idKey).asText(), null),
                keys,
                new EditOptions());
    }

    private EditReport delete(BuiltInCall call, ResourceKind kind, String reference, boolean force) {
        return catalog.delete(call.caller(), new CatalogService.Locator(kind, reference, null), force, false);
    }

    private void setSecret(BuiltInCall call, SetSecret secret) {
        catalog.setSecret(call.caller(), secret.name(), Json.object().put("value", secret.value()));
    }
}
