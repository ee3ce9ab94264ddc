package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Guarding;
import qbash.contracts.json.Json;
import qbash.contracts.model.Agent;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.RunCause;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.Program;
import qbash.contracts.run.RunMessages;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.shared.storage.AdvisoryLocks;
import qbash.runtime.tracing.CurrentSpan;
import qbash.runtime.tracing.Traceparent;
import qbash.runtime.tracing.Tracing;

/** Stores and announces a run that may start, in the caller's transaction. */
@Singleton
class RunCreator {
    /** @param key an idempotency key or an event's id, from which {@code id} was made */
    record Order(
            UUID id,
            Caller starter,
            TaskRevision revision,
            RunOrigin origin,
            JsonNode inputs,
            InputAuthorizer authorizer,
            @Nullable String key,
            @Nullable UUID tokenId) {
        Order(
                UUID id,
                Caller starter,
                TaskRevision revision,
                RunOrigin origin,
                JsonNode inputs,
                InputAuthorizer authorizer,
                @Nullable String key) {
            this(id, starter, revision, origin, inputs, authorizer, key, null);
        }
    }

    private final RunRepository runs;
    private final RunInputResolver inputs;
    private final RunQueueLimiter queue;
    private final RunConcurrencyLimiter concurrencyLimiter;
    private final RunEventPublisher publisher;
    private final RunSettings settings;
    private final Tracing tracing;
    private final InputAuthorizerFactory authorizers;
    private final AdvisoryLocks locks;
    private final Conversations conversations;

    RunCreator(
            RunRepository runs,
            RunInputResolver inputs,
            RunQueueLimiter queue,
            RunConcurrencyLimiter concurrencyLimiter,
            RunEventPublisher publisher,
            RunSettings settings,
            Tracing tracing,
            InputAuthorizerFactory authorizers,
            AdvisoryLocks locks,
            Conversations conversations) {
        this.runs = runs;
        this.inputs = inputs;
        this.queue = queue;
        this.concurrencyLimiter = concurrencyLimiter;
        this.publisher = publisher;
        this.settings = settings;
        this.tracing = tracing;
        this.authorizers = authorizers;
        this.locks = locks;
        this.conversations = conversations;
    }

    Run root(Order order, RunMode mode) {
        return root(order, mode, null, null);
    }

    /** @param consent as in {@link RunGrants} */
    Run root(Order order, RunMode mode, @Nullable Set<String> consent, @Nullable Guarding guarding) {
        // An event that comes again may differ in what its sender adds to it. A caller's repeat should not.
        boolean sameInputsExpected = order.key() != null && order.origin().eventId() == null;
        String inputsHash = sameInputsExpected ? Tokens.hash(Json.canonical(order.inputs())) : null;
        Optional<Run> earlier = order.key() == null ? Optional.empty() : earlier(order.id(), inputsHash);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        TaskDefinition definition = order.revision().definition();
        RunInputResolver.Resolved resolved = resolve(order, order.id());
        queue.admit(order.starter());
        boolean called = order.origin().cause() == RunCause.CALL && !Guarding.isJudge(guarding);
        boolean isTurn = called
                && mode == RunMode.LIVE
                && definition.takesAsAgent(Agent.CONVERSATION_ID)
                && definition.options().dataLogging() == DataLogging.FULL;
        Optional<Conversations.Continued> continued = conversationOf(order, isTurn);
        continued.ifPresent(conversation -> resolved.grants().fileIds().addAll(conversation.fileIds()));
        // Its steps, log and output show what it read, so a file, a conversation or a note is private only if the whole
        // run is.
        boolean personal = called
                && (continued.isPresent()
                        || (definition.agent() != null && definition.agent().memory() && mode == RunMode.LIVE)
                        || !(resolved.grants().equals(RunGrants.NONE)
                                && resolved.sent().isEmpty()));
        RunPolicy policy = RunPolicy.of(definition, mode, personal);
        Run run = create(order, Guarding.isJudge(guarding) ? policy.forJudge() : policy, resolved);
        run.inputsHash = inputsHash;
        run.guarding = guarding;
        run.grants = run.grants.limitedTo(Guarding.isJudge(guarding) ? Set.of() : consent);
        run.conversationId = isTurn ? continued.map(Conversations.Continued::id).orElseGet(UUID::randomUUID) : null;
        insert(run, resolved);
        if (run.conversationId != null) {
            conversations.addTurn(run.conversationId, run, resolved.values());
        }
        return run;
    }

    /** Models send an empty text for an argument that they mean to leave out. */
    private Optional<Conversations.Continued> conversationOf(Order order, boolean isTurn) {
        String id = order.inputs().path(Agent.CONVERSATION_ID).asText();
        if (id.isBlank() || !order.revision().definition().takesAsAgent(Agent.CONVERSATION_ID)) {
            return Optional.empty();
        }
        if (!isTurn) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "Only a real run that a person or a client starts can go on with a conversation. Leave conversation_id out.");
        }
        return Optional.of(
                conversations.require(order.starter(), order.revision().taskId(), id));
    }

    private Optional<Run> earlier(UUID id, @Nullable String inputsHash) {
        locks.take("run " + id);
        Optional<Run> earlier = runs.findByIdOptional(id);
        if (earlier.filter(run -> !Objects.equals(run.inputsHash, inputsHash)).isPresent()) {
            throw new QbashException(
                    ErrorCode.IDEMPOTENCY_KEY_REUSED, "This idempotency key has been used with other inputs.");
        }
        return earlier;
    }

    /** @param caller what the parent's starter may pass, which is what a snippet may */
    Run child(RunMessages.Start request, TaskRevision revision, Attempt asker, Supplier<InputAuthorizer> caller) {
        Run parent = runs.hold(asker);
        if (runs.unfinishedChildrenInTree(parent.rootId()).size() >= settings.maxChildren()) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A run can have at most %d runs going on under it at once.".formatted(settings.maxChildren()));
        }
        Order order = new Order(
                request.runId(),
                parent.starter(),
                revision,
                RunOrigin.childOf(parent),
                request.inputs(),
                parent.isSnippet() ? caller.get() : authorizers.parent(parent),
                null);
        var _ = conversationOf(order, false);
        RunInputResolver.Resolved resolved = resolve(order, parent.rootId());
        Run run = create(order, parent.policy().forChild(revision.definition()), resolved);
        run.rootId = parent.rootId();
        run.guarding = Guarding.isJudge(parent.guarding) ? parent.guarding : request.guarding();
        run.grants = run.grants.limitedTo(request.consent());
        insert(run, resolved);
        return run;
    }

    Run build(CallContext call, UUID modelId) {
        Run run = withoutTask(UUID.randomUUID(), call, RunPolicy.BUILD);
        run.grants = new RunGrants(List.of(Binding.whole(modelId, call.caller().personId())), List.of());
        insertWithoutTask(run, Json.object());
        return run;
    }

    /** The tests of code that is being saved, and so has no revision yet. The program is its only input. */
    Run unsavedTests(Caller caller, Program tests) {
        Run run = withoutTask(UUID.randomUUID(), caller, RunOrigin.call(null, 0), RunPolicy.UNSAVED_TESTS);
        insertWithoutTask(run, Json.tree(tests));
        return run;
    }

    /** Its code is its only input. */
    Run snippet(RunMessages.StartSnippet request) {
        CallContext call = request.context();
        String inputsHash = call.idempotencyKey() == null ? null : Tokens.hash(request.code());
        Optional<Run> earlier = inputsHash == null ? Optional.empty() : earlier(request.runId(), inputsHash);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        requireDepth(call.depth());
        Run run = withoutTask(request.runId(), call, RunPolicy.SNIPPET);
        run.guarding = request.guarding();
        run.inputsHash = inputsHash;
        insertWithoutTask(run, Json.tree(new Snippet(request.code())));
        return run;
    }

    private Run withoutTask(UUID id, CallContext call, RunPolicy policy) {
        Run run = withoutTask(id, call.caller(), RunOrigin.call(call.serverId(), call.depth()), policy);
        run.tokenId = call.tokenId();
        return run;
    }

    private Run withoutTask(UUID id, Caller starter, RunOrigin origin, RunPolicy policy) {
        queue.admit(starter);
        return new Run(id, starter, null, origin, policy, Instant.now().truncatedTo(ChronoUnit.MICROS));
    }

    private void insertWithoutTask(Run run, JsonNode inputs) {
        trace(run);
        runs.insert(run, inputs);
        publisher.publish(run);
    }

    private RunInputResolver.Resolved resolve(Order order, UUID rootId) {
        requireDepth(order.origin().depth());
        return inputs.resolve(
                order.revision().definition(), order.inputs(), order.authorizer(), order.starter(), rootId);
    }

    private void requireDepth(int depth) {
        if (depth > settings.maxDepth()) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Runs can start each other only %d deep. This may be a loop.".formatted(settings.maxDepth()));
        }
    }

    private Run create(Order order, RunPolicy policy, RunInputResolver.Resolved resolved) {
        Run run = new Run(
                order.id(),
                order.starter(),
                order.revision(),
                order.origin(),
                policy,
                Instant.now().truncatedTo(ChronoUnit.MICROS));
        run.grants = resolved.grants();
        run.tokenId = order.tokenId();
        return run;
    }

    private void insert(Run run, RunInputResolver.Resolved resolved) {
        if (RunConcurrencyLimiter.applies(run, runs.revision(run).definition())) {
            run.dueAt = null;
        }
        trace(run);
        if (!runs.insert(run, resolved.values())) {
            throw new QbashException(ErrorCode.NOT_FOUND, "This task has just been removed.");
        }

        inputs.store(resolved, run.origin().parentId() != null);
        publisher.publish(run);
        if (run.dueAt == null) {
            concurrencyLimiter.enter(run);
        }
    }

    /** A run that no call is behind, such as a schedule's, begins a trace of its own. */
    private void trace(Run run) {
        Span span = tracing.begin("queue run", SpanKind.PRODUCER, CurrentSpan.get())
                .setAttribute(Tracing.EXECUTION_ID, run.id().toString())
                .setAttribute("qbash.run.cause", run.origin().cause().name().toLowerCase(Locale.ROOT));
        run.traceparent = Traceparent.of(span);
        span.end();
    }
}
