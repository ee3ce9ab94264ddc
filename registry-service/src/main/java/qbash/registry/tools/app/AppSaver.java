package qbash.registry.tools.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Tool;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.definition.DefinitionService;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.execution.packages.AppPackages;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;

/** Saves an app's draft from the arguments of a tool, and checks its page. */
@Singleton
public class AppSaver {
    private final DefinitionService definitions;
    private final CatalogService catalog;
    private final AppPackages packages;

    AppSaver(DefinitionService definitions, CatalogService catalog, AppPackages packages) {
        this.definitions = definitions;
        this.catalog = catalog;
        this.packages = packages;
    }

    /** With no app, it makes one. The editor may edit the app. */
    public App saveDraft(@Nullable App app, ObjectNode changes, Edit edit) {
        edit.publish(Publishing.DRAFT);
        if (app == null) {
            return (App) definitions.create(
                    ResourceKind.APP, Draft.whole(ResourceKind.APP.requireValid(changes)), edit, edit.root());
        }
        catalog.patch(app, changes, edit);
        return app;
    }

    public List<String> faultsOfPage(App app) {
        return PageCheck.faultsOf(
                app.latest().html(),
                packages.atItsAddress(app, true).tools().stream()
                        .map(Tool::name)
                        .toList(),
                app.latest().definition().collections().keySet());
    }
}
