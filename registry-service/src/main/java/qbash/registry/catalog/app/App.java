package qbash.registry.catalog.app;
import jakarta.persistence.JoinColumn;
import java.util.function.UnaryOperator;
import java.util.UUID;
import qbash.registry.catalog.naming.ToolNames;
import qbash.contracts.operation.Target;
import java.util.stream.Stream;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.Resource;
import java.util.Optional;
import qbash.registry.catalog.resource.OperationSource;
import qbash.contracts.operation.Operation;
import org.jspecify.annotations.Nullable;
import qbash.registry.identity.organization.Member;
import java.util.Map;
import jakarta.persistence.ManyToOne;
import java.util.List;
import qbash.contracts.json.Json;
import jakarta.persistence.FetchType;
import jakarta.persistence.Entity;
import jakarta.persistence.DiscriminatorValue;
import qbash.registry.catalog.resource.Delegation;
import jakarta.persistence.Convert;
import org.hibernate.annotations.ColumnTransformer;
import jakarta.persistence.Column;
import jakarta.persistence.CascadeType;
import qbash.registry.catalog.task.Binding;
import qbash.contracts.operation.AppViews;

/** A web page with bindings. As a source it has one operation, which opens it. */
@Entity
@DiscriminatorValue("APP")
public class App extends OperationSource {
 @Column(name = "app_slug")
 String slug = "";

 /** Null until it is first published. */
 @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
 @JoinColumn(name = "app_revision_id")
 private @Nullable AppRevision appRevision;

 @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
 @JoinColumn(name = "app_draft_id")
 private @Nullable AppRevision appDraft;

 @Column(name = "app_last_number")
 private int lastNumber;

 /** The tasks whose own drafts are previewed and published with its draft. */
 @Column(name = "app_draft_tasks")
 @Convert(converter = IdsColumn.class)
 @ColumnTransformer(write = "?::json")
 private List<UUID> draftTaskIds = List.of();

 protected App() {}

 App(Member owner) {
  super(ResourceKind.APP, owner);
 }

 public String slug() { return slug; }

 public Optional<AppRevision> published() { return Optional.ofNullable(appRevision); }

 public Optional<AppRevision> draft() { return Optional.ofNullable(appDraft); }

 /** What editors work on. */
 public AppRevision latest() {
  return draft().or(this::published).orElseThrow();
 }

 /** The published one comes first. There is none while the edit that creates it is under way. */
 Stream<AppRevision> inUse() {
  return Stream.concat(published().stream(), draft().stream());
 }

 public List<UUID> draftTaskIds() { return draftTaskIds; }

 public void goWithDraftOf(Resource task) {
  draftTaskIds = Stream.concat(draftTaskIds.stream(), Stream.of(task.id())).distinct().toList();
 }

 /** A draft stays if viewers get nothing new. */
 void publish(Member author, AppRevision.Content content) {
  if (holds(appDraft, content)) {
   appRevision = appDraft;
   discardDraft();
  } else if (!holds(appRevision, content)) {
   appRevision = next(author, content);
   discardDraft();
  }
 }

 void saveDraft(Member author, AppRevision.Content content) {
  if (holds(appRevision, content)) {
   appDraft = null;
  } else if (!holds(appDraft, content)) {
   appDraft = next(author, content);
  }
 }

 void discardDraft() {
  appDraft = null;
  draftTaskIds = List.of();
 }

 private static boolean holds(@Nullable AppRevision revision, AppRevision.Content content) {
  return revision != null && revision.content().equals(content);
 }

 private AppRevision next(Member author, AppRevision.Content content) {
  return new AppRevision(id(), ++lastNumber, author, content);
 }

 List<Binding> bindings() {
  return inUse().flatMap(revision -> revision.definition().bindings().stream()).toList();
 }

 @Override
 protected Map<String, Object> settings() {
  return Map.of("slug", slug, "revision", published().map(AppRevision::number), "draft_revision", draft().map(AppRevision::number), "draft_tasks", draftTaskIds);
 }

 @Override
 public List<Delegation> delegations() {
  return bindings().stream().map(Binding::delegation).distinct().toList();
 }

 @Override
 public List<Operation> delegatedOperations(OperationSource source) {
  return bindings().stream().filter(binding -> binding.resourceId().equals(source.id())).flatMap(binding -> binding.select(source.operations()).stream()).toList();
 }

 @Override
 public boolean dependsOn(Resource other) {
  return super.dependsOn(other) || inUse().anyMatch(revision -> revision.definition().design().equals(other.id().toString()));
 }

 @Override
 public void redelegate(Delegation delegation, UUID successorId, Member editor) {
  UnaryOperator<AppRevision> rebind = revision -> {
   AppDefinition rebound = revision.definition().boundTo(revision.definition().bindings().stream().map(held -> held.delegation().equals(delegation) ? held.boundBy(successorId) : held).toList());
   return rebound.equals(revision.definition()) ? revision : next(editor, new AppRevision.Content(revision.html(), rebound));
  };
  appRevision = published().map(rebind).orElse(null);
  appDraft = draft().map(rebind).orElse(null);
 }

 @Override
 public boolean isActive() {
  return appRevision != null;
 }

 @Override
 public boolean isSingleOperation() {
  return true;
 }

 @Override
 public List<Operation> operations() {
  Operation open = new Operation(ToolNames.snakeCase(name()), "Show the person the app %s. %s".formatted(name(), description()).strip(),
    Json.object().put("type", "object").set("properties", Json.object()), false, Map.of("_meta", Json.object()));
  return List.of(AppViews.moved(open, "ui://qbash/apps/" + id()));
 }

 /** A package adds the app's address. */
 @Override
 public Target.Text target(Operation operation) {
  return new Target.Text("If this client does not show the app, the person can open it at ");
 }
}
