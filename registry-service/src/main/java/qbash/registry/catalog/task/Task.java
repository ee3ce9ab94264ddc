package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.ManyToOne;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.registry.catalog.naming.ToolNames;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.JsonColumn;

/** A Python script, a prompt or an agent, called as one operation. */
@Entity
@DiscriminatorValue("TASK")
public class Task extends OperationSource {
    public enum Status {
        DRAFT,
        ACTIVE,
        ARCHIVED
    }

    @Enumerated(EnumType.STRING)
    Status status = Status.DRAFT;

    @Convert(converter = TriggersColumn.class)
    @ColumnTransformer(write = "?::json")
    List<Trigger> triggers = List.of();

    @Convert(converter = FailureRoutesColumn.class)
    @ColumnTransformer(write = "?::json")
    List<FailureRoute> onFailure = List.of();

    /** Null only while the edit that creates it is under way. */
    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    private @Nullable TaskRevision revision;

    /** A revision that editors try out, and callers do not get. */
    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    private @Nullable TaskRevision draft;

    /** Whether the draft was meant to be published, and failed its tests. */
    private @Nullable Boolean draftHeld;

    /** The numbers of the revisions that callers have never had. */
    @Convert(converter = NumbersColumn.class)
    @ColumnTransformer(write = "?::json")
    private @Nullable List<Integer> unpublished;

    /** Of the tests that the builder last wrote for it. */
    private @Nullable String builtTestsHash;

    protected Task() {}

    Task(Member owner) {
        super(ResourceKind.TASK, owner);
    }

    /** Returns whether callers now get another revision. If so, there is no draft any more. */
    boolean publish(Member author, TaskRevision.Content content) {
        boolean revised = !content().equals(Optional.of(content));
        boolean isDraft = draft != null && draft.content().equals(content);
        if (revised && isDraft && latest().number() > revision().number()) {
            revision = latest();
            unpublished = unpublished().stream()
                    .filter(number -> number != revision().number())
                    .toList();
        } else if (revised) {
            revision = next(author, content);
        }
        if (revised || isDraft) {
            discardDraft();
        }
        return revised;
    }

    /** Returns whether this made a new revision. */
    boolean saveDraft(Member author, TaskRevision.Content content, boolean held) {
        if (content.equals(revision().content())) {
            discardDraft();
            return false;
        }
        draftHeld = held;
        if (content.equals(latest().content())) {
            return false;
        }
        draft = next(author, content);
        unpublished =
                Stream.concat(unpublished().stream(), Stream.of(draft.number())).toList();
        return true;
    }

    void discardDraft() {
        draft = null;
        draftHeld = null;
    }

    private TaskRevision next(Member author, TaskRevision.Content content) {
        return new TaskRevision(id(), lastNumber() + 1, author, content);
    }

    int lastNumber() {
        return unpublished().stream().reduce(revision == null ? 0 : revision.number(), Math::max);
    }

    private List<Integer> unpublished() {
        return requireNonNullElse(unpublished, List.of());
    }

    boolean wasPublished(int number) {
        return number >= 1 && number <= revision().number() && !unpublished().contains(number);
    }

    /** 0 if there is none. */
    int publishedBefore(int number) {
        return IntStream.iterate(
                        Math.min(number - 1, revision().number()), earlier -> earlier > 0, earlier -> earlier - 1)
                .filter(this::wasPublished)
                .findFirst()
                .orElse(0);
    }

    public Optional<TaskRevision> draft() {
        return Optional.ofNullable(draft);
    }

    /** Whether this member's last save is still waiting for its tests to pass. */
    boolean hasHeldDraftOf(Member author) {
        return Boolean.TRUE.equals(draftHeld) && latest().author().equals(author.personId());
    }

    /** What editors work on: the draft, or else the published revision. */
    public TaskRevision latest() {
        return draft == null ? revision() : draft;
    }

    /** The published one. */
    public TaskRevision revision() {
        return requireNonNull(revision);
    }

    Optional<TaskRevision.Content> content() {
        return Optional.ofNullable(revision).map(TaskRevision::content);
    }

    List<Binding> bindings() {
        return revision == null ? List.of() : revision.definition().bindings();
    }

    public Optional<Trigger> trigger(UUID id) {
        return triggers.stream().filter(trigger -> trigger.id().equals(id)).findFirst();
    }

    public Status status() {
        return status;
    }

    public List<Trigger> triggers() {
        return triggers;
    }

    /** The tests that a person gave it, which the builder leaves alone. */
    public Optional<String> suppliedTests() {
        return Optional.ofNullable(latest().tests())
                .filter(tests -> !Tokens.hash(tests).equals(builtTestsHash));
    }

    public void noteTests(boolean built) {
        builtTestsHash = Optional.ofNullable(latest().tests())
                .filter(_ -> built)
                .map(Tokens::hash)
                .orElse(null);
    }

    public List<FailureRoute> onFailure() {
        return onFailure;
    }

    @Override
    public boolean isActive() {
        return status == Status.ACTIVE;
    }

    @Override
    protected Map<String, Object> settings() {
        Map<String, Object> settings = revision().definition().byKey();
        settings.put("script", revision().script());
        settings.put("tests", Optional.ofNullable(revision().tests()));
        settings.putAll(Map.of("status", status, "triggers", triggers, "on_failure", onFailure));
        draft().ifPresent(present -> settings.put("draft_revision", present.number()));
        return settings;
    }

    @Override
    public List<Delegation> delegations() {
        return Stream.of(
                        bindings().stream().map(Binding::delegation),
                        triggers.stream().flatMap(trigger -> trigger.delegations(id())),
                        onFailure.stream().flatMap(route -> route.delegation().stream()))
                .flatMap(delegations -> delegations)
                .distinct()
                .toList();
    }

    @Override
    public List<Operation> delegatedOperations(OperationSource source) {
        return bindings().stream()
                .filter(binding -> binding.resourceId().equals(source.id()))
                .findFirst()
                .map(binding -> binding.select(source.operations()))
                .orElseGet(() ->
                        triggers.stream().anyMatch(trigger -> trigger.lent().containsValue(source.id()))
                                        || source.kind() != ResourceKind.FOLDER
                                ? source.operations()
                                : List.of());
    }

    @Override
    public boolean dependsOn(Resource other) {
        return super.dependsOn(other)
                || runsWith(other)
                || triggers.stream().anyMatch(trigger -> other.id().equals(trigger.secretId()))
                || onFailure.stream().anyMatch(route -> other.id().equals(route.secretId()));
    }

    /** Whether its runs need it, however they are started. */
    public boolean runsWith(Resource other) {
        return guardrailIds().contains(other.id())
                || bindings().stream().anyMatch(binding -> binding.resourceId().equals(other.id()))
                || content().stream()
                        .flatMap(present -> present.definition().env().values().stream())
                        .anyMatch(variable -> variable.secretIds().containsValue(other.id()));
    }

    @Override
    public boolean usesAsCaller(Resource account) {
        return bindings().stream()
                .anyMatch(binding -> binding.resourceId().equals(account.id()) && binding.eachCaller());
    }

    @Override
    public void redelegate(Delegation delegation, UUID successorId, Member editor) {
        rebind(
                editor,
                bindings().stream()
                        .map(held -> held.delegation().equals(delegation) ? held.boundBy(successorId) : held));
        // A trigger's inputs go with it, and only an administrator can delegate the successor's access to those.
        triggers = triggers.stream()
                .map(trigger -> delegation.equals(new Delegation(id(), trigger.makerId()))
                                && ((trigger.lent().isEmpty()
                                                && trigger.watchedId().isEmpty())
                                        || editor.isAdministrator())
                        ? trigger.madeBy(successorId)
                        : trigger)
                .toList();
        onFailure = onFailure.stream()
                .map(route -> route.delegation().equals(Optional.of(delegation)) ? route.setBy(successorId) : route)
                .toList();
    }

    @Override
    public void forget(Resource deleted, Member editor) {
        super.forget(deleted, editor);
        rebind(editor, bindings().stream().filter(held -> !held.resourceId().equals(deleted.id())));
        triggers = triggers.stream()
                .filter(trigger -> !trigger.watchedId().equals(Optional.of(deleted.id())))
                .map(trigger -> trigger.without(deleted.id()))
                .toList();
        onFailure = onFailure.stream()
                .filter(route -> !deleted.id().equals(route.taskId()))
                .toList();
    }

    private void rebind(Member editor, Stream<Binding> bindings) {
        TaskRevision present = revision();
        TaskRevision.Content rebound = new TaskRevision.Content(
                present.script(), present.tests(), present.definition().boundTo(bindings.toList()));
        if (!rebound.equals(present.content())) {
            revision = next(editor, rebound);
        }
    }

    @Override
    public List<Operation> operations() {
        return revision == null
                ? List.of()
                : List.of(operation(revision, revision.definition().callSchema()));
    }

    @Override
    public boolean isSingleOperation() {
        return true;
    }

    @Override
    public Target target(Operation operation) {
        return new Target.Task(null);
    }

    /** What a trigger's events may fill in. */
    public Operation operationFor(Trigger trigger) {
        return operation(revision(), revision().definition().inputSchema(trigger::takes));
    }

    /** With the inputs of one of its revisions, which is also what a call of it runs. */
    public Tool toolAt(TaskRevision chosen) {
        Operation operation = operation(chosen, chosen.definition().callSchema());
        return new Tool(operation.name(), source(), operation, new Target.Task(chosen.number()));
    }

    private Operation operation(TaskRevision chosen, JsonNode schema) {
        TaskDefinition definition = chosen.definition();
        String description =
                description().isBlank() ? requireNonNullElse(definition.docstring(), name()) : description();
        return new Operation(ToolNames.snakeCase(name()), description, schema, !definition.readOnly());
    }

    @Converter
    public static class TriggersColumn extends JsonColumn<List<Trigger>> {
        public TriggersColumn() {
            super(new TypeReference<>() {});
        }
    }

    @Converter
    public static class FailureRoutesColumn extends JsonColumn<List<FailureRoute>> {
        public FailureRoutesColumn() {
            super(new TypeReference<>() {});
        }
    }

    @Converter
    public static class NumbersColumn extends JsonColumn<List<Integer>> {
        public NumbersColumn() {
            super(new TypeReference<>() {});
        }
    }
}
