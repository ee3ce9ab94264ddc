package qbash.registry.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.Tokens;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.error.Violation;
import qbash.common.internal.Caller;
import qbash.common.json.Json;
import qbash.common.json.JsonSchema;
import qbash.common.operation.GeneralCall;
import qbash.common.operation.Operation;
import qbash.common.run.Attempt;
import qbash.common.run.Cause;
import qbash.common.run.Launch;
import qbash.common.run.RunMessages;
import qbash.common.run.RunMode;
import qbash.common.tracing.CurrentSpan;
import qbash.common.tracing.Traceparent;
import qbash.common.tracing.Tracing;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Permission;
import qbash.registry.resource.ResourceKind;
import qbash.registry.resource.Resources;
import qbash.registry.storage.Locks;
import qbash.registry.task.Binding;
import qbash.registry.task.Task;
import qbash.registry.task.TaskDefinition;
import qbash.registry.task.TaskInput;
import qbash.registry.task.Trigger;
import qbash.registry.task.TriggerIndex;

/** Every way in which a run comes to be. */
@Singleton
@Transactional
public class RunStarts {
    /** @param key an idempotency key or an event's id, from which {@code id} was made */
    private record Order(
            UUID id,
            Caller starter,
            Task task,
            RunOrigin origin,
            JsonNode inputs,
            Passer passer,
            @Nullable String key,
            @Nullable UUID tokenId) {
        Order(
                UUID id,
                Caller starter,
                Task task,
                RunOrigin origin,
                JsonNode inputs,
                Passer passer,
                @Nullable String key) {
            this(id, starter, task, origin, inputs, passer, key, null);
        }
    }

    private final RunRepository runs;
    private final Members members;
    private final Resources resources;
    private final TriggerIndex triggers;
    private final Passers passers;
    private final RunInputs inputs;
    private final QueueLimit queue;
    private final Lanes lanes;
    private final RunAnnouncer announcer;
    private final RunSettings settings;
    private final Tracing tracing;

    RunStarts(
            RunRepository runs,
            Members members,
            Resources resources,
            TriggerIndex triggers,
            Passers passers,
            RunInputs inputs,
            QueueLimit queue,
            Lanes lanes,
            RunAnnouncer announcer,
            RunSettings settings,
            Tracing tracing) {
        this.runs = runs;
        this.members = members;
        this.resources = resources;
        this.triggers = triggers;
        this.passers = passers;
        this.inputs = inputs;
        this.queue = queue;
        this.lanes = lanes;
        this.announcer = announcer;
        this.settings = settings;
        this.tracing = tracing;
    }

    /** From the pipeline, which has checked the caller's access and the inputs' schema. */
    Run call(RunMessages.Start request) {
        Launch launch = request.launch();
        if (launch.triggerId() != null) {
            TriggerIndex.Found found = triggers.byId(launch.triggerId()).orElseThrow(RunStarts::notActive);
            String eventId = found.trigger().type() == Cause.WEBHOOK ? launch.key() : null;
            return fire(
                    request.runId(),
                    found,
                    RunOrigin.event(found.trigger(), eventId, launch.depth()),
                    request.inputs(),
                    launch.key());
        }
        Task task = resources
                .byId(Task.class, request.caller().organizationId(), request.taskId())
                .filter(found -> found.isActive() || launch.mode() == RunMode.PREVIEW)
                .orElseThrow(RunStarts::notActive);
        if (launch.parent() != null) {
            return child(request, task, launch.parent());
        }
        RunOrigin origin = RunOrigin.call(request.serverId(), launch.depth());
        Passer passer = passers.person(members.require(request.caller()));
        return root(
                new Order(
                        request.runId(),
                        request.caller(),
                        task,
                        origin,
                        request.inputs(),
                        passer,
                        launch.key(),
                        request.tokenId()),
                launch.mode());
    }

    /** For a tick or a record. Those with one {@code key} are one event. */
    public Run fire(TriggerIndex.Found found, RunOrigin origin, String key, JsonNode given) {
        UUID id = new Launch(RunMode.LIVE, null, origin.triggerId(), key, 0)
                .newRunId(found.maker(), found.task().id());
        return fire(id, found, origin, checked(found.task().operationFor(found.trigger()), given), key);
    }

    private Run fire(UUID id, TriggerIndex.Found found, RunOrigin origin, JsonNode given, @Nullable String key) {
        Trigger trigger = found.trigger();
        if (!triggers.isActive(found)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "The trigger is paused, its task is not active, or its maker may no longer run the task.");
        }
        ObjectNode all = Json.object()
                .<ObjectNode>setAll((ObjectNode) given)
                .setAll(trigger.spec().inputs());
        trigger.lent().forEach((name, resourceId) -> all.put(name, resourceId.toString()));
        checked(found.task().operations().getFirst(), all);
        return root(
                new Order(id, found.maker(), found.task(), origin, all, Passers.trigger(trigger), key), RunMode.LIVE);
    }

    /** The task gets those of the notice's fields that it declares as text. */
    public Run tellOfFailure(UUID id, Caller setter, UUID taskId, JsonNode notice, int depth) {
        Member member = members.require(setter);
        Task task = (Task) resources.require(ResourceKind.TASK, member, taskId.toString(), Permission.USE);
        if (!task.isActive()) {
            throw notActive();
        }
        ObjectNode given = notice.<ObjectNode>deepCopy()
                .retain(task.revision().definition().inputs().stream()
                        .filter(input -> input.type() == TaskInput.Type.TEXT)
                        .map(TaskInput::name)
                        .toList());
        checked(task.operations().getFirst(), given);
        return root(
                new Order(id, setter, task, RunOrigin.failure(depth), given, passers.person(member), id.toString()),
                RunMode.LIVE);
    }

    /** For a general tool, which names its task in an argument. The caller may start it in this mode. */
    public Run named(GeneralCall call, Task task, JsonNode given, RunMode mode) {
        if (mode == RunMode.LIVE && !task.isActive()) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "The task '%s' is not active. An editor can preview it, or save it with the status active."
                            .formatted(task.name()));
        }
        Passer passer = passers.person(members.require(call.caller()));
        return root(
                new Order(
                        UUID.randomUUID(),
                        call.caller(),
                        task,
                        RunOrigin.call(call.serverId(), 0),
                        checked(task.operations().getFirst(), given),
                        passer,
                        null,
                        call.tokenId()),
                mode);
    }

    /** A turn of the builder, which may use this model and no other source. */
    public Run build(GeneralCall call, UUID modelId) {
        Caller caller = call.caller();
        queue.takePlace(caller.organizationId());
        Run run = new Run(
                UUID.randomUUID(),
                caller,
                null,
                RunOrigin.call(call.serverId(), 0),
                RunPolicy.BUILD,
                Instant.now().truncatedTo(ChronoUnit.MICROS));
        run.grants = new Grants(List.of(Binding.whole(modelId, caller.personId())), List.of());
        run.tokenId = call.tokenId();
        trace(run);
        runs.insert(run, Json.object());
        announcer.announce(run);
        return run;
    }

    public Run test(Caller caller, String reference) {
        Member member = members.require(caller);
        Task task = (Task) resources.require(ResourceKind.TASK, member, reference, Permission.EDIT);
        if (task.revision().tests() == null) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "This task has no tests. Give it 'tests', or in a manifest 'tests_file'.");
        }
        return root(
                new Order(
                        UUID.randomUUID(),
                        caller,
                        task,
                        RunOrigin.call(null, 0),
                        Json.object(),
                        passers.person(member),
                        null),
                RunMode.TEST);
    }

    private Run root(Order order, RunMode mode) {
        // An event that comes again may differ in what its sender adds to it. A caller's repeat should not.
        boolean sameInputsExpected = order.key() != null && order.origin().eventId() == null;
        String inputsHash = sameInputsExpected ? Tokens.hash(Json.canonical(order.inputs())) : null;
        Optional<Run> earlier = order.key() == null ? Optional.empty() : earlier(order.id(), inputsHash);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        TaskDefinition definition = order.task().revision().definition();
        RunInputs.Resolved resolved = resolve(order, order.id());
        queue.takePlace(order.starter().organizationId());
        boolean personal =
                order.origin().cause() == Cause.CALL && !resolved.grants().equals(Grants.NONE);
        Run run = create(order, RunPolicy.of(definition, mode, personal), resolved);
        run.inputsHash = inputsHash;
        if (Lanes.govern(run, definition)) {
            run.dueAt = null;
        }
        insert(run, resolved);
        if (run.dueAt == null) {
            lanes.enter(run);
        }
        return run;
    }

    private Optional<Run> earlier(UUID id, @Nullable String inputsHash) {
        Locks.take(runs.getSession(), "run " + id);
        Optional<Run> earlier = runs.findByIdOptional(id);
        if (earlier.filter(run -> !Objects.equals(run.inputsHash, inputsHash)).isPresent()) {
            throw new QbashException(
                    ErrorCode.IDEMPOTENCY_KEY_REUSED, "This idempotency key has been used with other inputs.");
        }
        return earlier;
    }

    private Run child(RunMessages.Start request, Task task, Attempt asker) {
        Run parent = runs.hold(asker);
        if (runs.unfinishedChildrenInTree(parent.rootId()).size() >= settings.maxChildren()) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A run can have at most %d runs going on under it at once.".formatted(settings.maxChildren()));
        }
        Order order = new Order(
                request.runId(),
                parent.starter(),
                task,
                RunOrigin.childOf(parent),
                request.inputs(),
                passers.parent(parent),
                null);
        RunInputs.Resolved resolved = resolve(order, parent.rootId());
        Run run = create(order, parent.policy().forChild(task.revision().definition()), resolved);
        run.rootId = parent.rootId();
        insert(run, resolved);
        return run;
    }

    private RunInputs.Resolved resolve(Order order, UUID rootId) {
        if (order.origin().depth() > settings.maxDepth()) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Runs can start each other only %d deep. This may be a loop.".formatted(settings.maxDepth()));
        }
        return inputs.resolve(
                order.task().revision().definition(), order.inputs(), order.passer(), order.starter(), rootId);
    }

    private static Run create(Order order, RunPolicy policy, RunInputs.Resolved resolved) {
        Run run = new Run(
                order.id(),
                order.starter(),
                order.task().revision(),
                order.origin(),
                policy,
                Instant.now().truncatedTo(ChronoUnit.MICROS));
        run.grants = resolved.grants();
        run.tokenId = order.tokenId();
        return run;
    }

    private void insert(Run run, RunInputs.Resolved resolved) {
        trace(run);
        runs.insert(run, resolved.values());
        inputs.store(resolved);
        announcer.announce(run);
    }

    /** A run that no call is behind, such as a schedule's, begins a trace of its own. */
    private void trace(Run run) {
        Span span = tracing.begin("queue run", SpanKind.PRODUCER, CurrentSpan.get())
                .setAttribute(Tracing.EXECUTION_ID, run.id().toString())
                .setAttribute("qbash.run.cause", run.origin().cause().name().toLowerCase(Locale.ROOT));
        run.traceparent = Traceparent.of(span);
        span.end();
    }

    private static JsonNode checked(Operation operation, JsonNode given) {
        List<Violation> faults = new JsonSchema(operation.inputSchema()).check(given);
        if (!faults.isEmpty()) {
            throw RunInputs.invalid(faults);
        }
        return given;
    }

    private static QbashException notActive() {
        return new QbashException(ErrorCode.NOT_FOUND, "This task is no longer active.");
    }
}
