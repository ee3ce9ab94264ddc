package qbash.registry.tools.app;
import qbash.contracts.operation.Tool;
import jakarta.inject.Singleton;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Publishing;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import qbash.registry.identity.organization.MemberDirectory;
import java.util.List;
import qbash.registry.identity.edit.Edit;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.definition.DefinitionService;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.app.AppTools;
import qbash.registry.catalog.app.App;

/** Saves an app's draft from the arguments of a tool, and checks its page. */
@Singleton
public class AppSaver {
 private final DefinitionService definitions;
 private final CatalogService catalog;
 private final AppTools tools;

 AppSaver(DefinitionService definitions, CatalogService catalog, AppTools tools) {
  this.definitions = definitions;
  this.catalog = catalog;
  this.tools = tools;
 }

 /** With no app, it makes one. The editor may edit the app. */
 public App saveDraft(@Nullable App app, ObjectNode changes, Edit edit) {
  edit.publish(Publishing.DRAFT);
  if (app == null) {
   return (App) definitions.create(ResourceKind.APP, Draft.whole(ResourceKind.APP.requireValid(changes)), edit, edit.root());
  }
  catalog.patch(app, changes, edit);
  return app;
 }

 public List<String> faultsOfPage(App app, MemberDirectory directory) {
  return PageCheck.faultsOf(app.latest().html(), tools.ofPage(app, true, directory::member).stream().map(Tool::name).toList(), app.latest().definition().collections().keySet());
 }
}
