package qbash.registry.catalog.app;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Target;
import qbash.registry.catalog.naming.ToolNames;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.JsonColumn;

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

    /** By a task's id, the number of a draft of its own that is previewed and published with the app's. */
    @Column(name = "app_draft_tasks")
    @Convert(converter = TaskDraftsColumn.class)
    @ColumnTransformer(write = "?::json")
    private Map<UUID, Integer> taskDrafts = Map.of();

    protected App() {}

    App(Member owner) {
        super(ResourceKind.APP, owner);
    }

    public String slug() {
        return slug;
    }

    public Optional<AppRevision> published() {
        return Optional.ofNullable(appRevision);
    }

    public Optional<AppRevision> draft() {
        return Optional.ofNullable(appDraft);
    }

    /** What editors work on. */
    public AppRevision latest() {
        return draft().or(this::published).orElseThrow();
    }

    /** The published one comes first. There is none while the edit that creates it is under way. */
    Stream<AppRevision> inUse() {
        return Stream.concat(published().stream(), draft().stream());
    }

    Set<UUID> draftedTaskIds() {
        return taskDrafts.keySet();
    }

    /** Not once someone else has changed the task's draft. */
    boolean goesWithDraftOf(Task task) {
        return task.draft()
                .filter(draft -> Objects.equals(taskDrafts.get(task.id()), draft.number()))
                .isPresent();
    }

    /** A change to a task alone makes a revision too, so that it is previewed and reviewed like any other. */
    public void goWithDraftsOf(List<Task> tasks, int numberBefore, Member author) {
        Map<UUID, Integer> numbers = new HashMap<>(taskDrafts);
        tasks.forEach(task -> numbers.compute(
                task.id(), (_, _) -> task.draft().map(TaskRevision::number).orElse(null)));
        if (!numbers.equals(taskDrafts) && (appDraft == null || appDraft.number() == numberBefore)) {
            appDraft = next(author, latest().content());
        }
        taskDrafts = numbers;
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
        if (holds(appRevision, content) && taskDrafts.isEmpty()) {
            appDraft = null;
        } else if (!holds(appDraft, content)) {
            appDraft = next(author, content);
        }
    }

    void discardDraft() {
        appDraft = null;
        taskDrafts = Map.of();
    }

    private static boolean holds(@Nullable AppRevision revision, AppRevision.Content content) {
        return revision != null && revision.content().equals(content);
    }

    private AppRevision next(Member author, AppRevision.Content content) {
        return new AppRevision(id(), ++lastNumber, author, content);
    }

    List<Binding> bindings() {
        return inUse().flatMap(revision -> revision.definition().bindings().stream())
                .toList();
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of(
                "slug",
                slug,
                "revision",
                published().map(AppRevision::number),
                "draft_revision",
                draft().map(AppRevision::number));
    }

    @Override
    public List<Delegation> delegations() {
        return bindings().stream().map(Binding::delegation).distinct().toList();
    }

    @Override
    public List<Operation> delegatedOperations(OperationSource source) {
        return bindings().stream()
                .filter(binding -> binding.resourceId().equals(source.id()))
                .flatMap(binding -> binding.select(source.operations()).stream())
                .toList();
    }

    @Override
    public boolean dependsOn(Resource other) {
        return super.dependsOn(other)
                || inUse().anyMatch(revision ->
                        revision.definition().design().equals(other.id().toString()));
    }

    @Override
    public void redelegate(Delegation delegation, UUID successorId, Member editor) {
        UnaryOperator<AppRevision> rebind = revision -> {
            AppDefinition rebound = revision.definition()
                    .boundTo(revision.definition().bindings().stream()
                            .map(held -> held.delegation().equals(delegation) ? held.boundBy(successorId) : held)
                            .toList());
            return rebound.equals(revision.definition())
                    ? revision
                    : next(editor, new AppRevision.Content(revision.html(), rebound));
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
        Operation open = new Operation(
                ToolNames.snakeCase(name()),
                "Show the person the app %s. %s"
                        .formatted(name(), description())
                        .strip(),
                Json.object().put("type", "object").set("properties", Json.object()),
                false,
                Map.of("_meta", Json.object()));
        return List.of(AppViews.moved(open, "ui://qbash/apps/" + id()));
    }

    /** A package adds the app's address. */
    @Override
    public Target.Text target(Operation operation) {
        return new Target.Text("If this client does not show the app, the person can open it at ");
    }

    @Converter
    public static class TaskDraftsColumn extends JsonColumn<Map<UUID, Integer>> {
        public TaskDraftsColumn() {
            super(new TypeReference<>() {});
        }
    }
}
