package qbash.registry.tools.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.error.Violation;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppService;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Editor;
import qbash.registry.shared.api.Paging;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** Finding, reading, saving and publishing apps. */
@Singleton
class AppManagementTools implements ToolHandlerGroup {
    private static final String PAGE = "/apps/{id}";

    record Listing(@Nullable String cursor) {}

    record OfApp(String app) {}

    record Saved(UUID id, String name, int revision, List<String> pageFaults, List<Violation> warnings, String next) {}

    private final CatalogService catalog;
    private final AppService apps;
    private final AppSaver saver;
    private final Editor editor;

    AppManagementTools(CatalogService catalog, AppService apps, AppSaver saver, Editor editor) {
        this.catalog = catalog;
        this.apps = apps;
        this.saver = saver;
        this.editor = editor;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(
                        "list_apps",
                        Listing.class,
                        (call, page) -> catalog.list(call.caller(), ResourceKind.APP, Paging.from(page.cursor()))),
                BuiltInTool.of(
                        "read_app",
                        OfApp.class,
                        (call, named) -> latest(catalog.get(call.caller(), ResourceKind.APP, named.app()))),
                BuiltInTool.of("save_app", ObjectNode.class, this::save).shownAt(PAGE),
                BuiltInTool.of(
                                "publish_app",
                                OfApp.class,
                                (call, named) -> apps.publish(call.caller(), named.app(), null)
                                        .retain("id", "name", "url", "revision", "access", "warnings"))
                        .shownAt(PAGE));
    }

    /** One page is enough for a model to read. */
    private static ObjectNode latest(ObjectNode app) {
        if (app.remove("draft") instanceof ObjectNode draft) {
            app.setAll(draft);
        }
        return app.without("operations");
    }

    private Saved save(BuiltInCall call, ObjectNode arguments) {
        ObjectNode changes = arguments
                .deepCopy()
                .removeIf(value -> value.isTextual() && value.asText().isBlank());
        Optional<String> reference = Optional.ofNullable(changes.remove("app")).map(JsonNode::asText);
        return editor.edit(call.caller(), false, edit -> {
            App app = saver.saveDraft(
                    reference
                            .map(named -> apps.require(edit.editor(), named, Permission.EDIT))
                            .orElse(null),
                    changes,
                    edit);
            return report -> {
                List<String> faults = saver.faultsOfPage(app);
                return new Saved(
                        app.id(),
                        app.name(),
                        app.latest().number(),
                        faults,
                        report.warnings(),
                        faults.isEmpty()
                                ? "The person can preview it in the console, and read_app then lists what the page threw. Viewers get it once you call publish_app."
                                : "It is saved as a draft, but the page will fail. Mend its page_faults.");
            };
        });
    }
}
