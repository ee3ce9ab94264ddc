package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonSchema;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunTrigger;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskRevisionRepository;
import qbash.registry.catalog.task.Trigger;
import qbash.registry.catalog.task.TriggerIndex;
import qbash.registry.execution.run.RunCreator.Order;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;

/** Checks what the pipeline cannot know of a run that is asked for, and has it stored. */
@Singleton
@Transactional
public class RunStarter {
    private final MemberRepository members;
    private final ResourceRepository resources;
    private final TriggerIndex triggers;
    private final InputAuthorizerFactory authorizers;
    private final RunCreator creator;
    private final TaskRevisionRepository revisions;

    RunStarter(
            MemberRepository members,
            ResourceRepository resources,
            TriggerIndex triggers,
            InputAuthorizerFactory authorizers,
            RunCreator creator,
            TaskRevisionRepository revisions) {
        this.members = members;
        this.resources = resources;
        this.triggers = triggers;
        this.authorizers = authorizers;
        this.creator = creator;
        this.revisions = revisions;
    }

    /** From the pipeline, which has checked the caller's access and the inputs' schema. */
    Run call(RunMessages.Start request) {
        CallContext context = request.context();
        RunTrigger trigger = request.trigger();
        if (trigger != null && trigger.triggerId() != null) {
            return fire(request, trigger, triggers.byId(trigger.triggerId()).orElseThrow(RunStarter::notActive));
        }
        Task task = resources
                .byId(Task.class, request.caller().organizationId(), request.taskId())
                .filter(found -> found.isActive() || request.mode() == RunMode.PREVIEW)
                .orElseThrow(RunStarter::notActive);
        TaskRevision revision = request.revision() == null
                ? published(task)
                : revisions.findByNumber(task, request.revision()).orElseThrow(RunStarter::notActive);
        Supplier<InputAuthorizer> caller = () -> authorizers.person(members.require(request.caller()));
        if (context.running() != null) {
            return creator.child(request, revision, context.running().attempt(), caller);
        }
        RunOrigin origin = trigger == null
                ? RunOrigin.call(context.serverId(), context.depth())
                : RunOrigin.failure(context.depth());

        return creator.root(
                new Order(
                        request.runId(),
                        request.caller(),
                        revision,
                        origin,
                        request.inputs(),
                        caller.get(),
                        context.idempotencyKey(),
                        context.tokenId()),
                request.mode(),
                request.consent(),
                request.guarding());
    }

    /** The trigger's own inputs are added here, so that its senders never see them. */
    private Run fire(RunMessages.Start request, RunTrigger event, TriggerIndex.Entry found) {
        triggers.requireActive(found);
        Trigger trigger = found.trigger();
        ObjectNode all = Json.object()
                .<ObjectNode>setAll((ObjectNode) request.inputs())
                .setAll(trigger.spec().inputs());
        trigger.lent().forEach((name, resourceId) -> all.put(name, resourceId.toString()));
        List<Violation> faults =
                new JsonSchema(found.task().operations().getFirst().inputSchema()).check(all);
        if (!faults.isEmpty()) {
            throw RunInputResolver.invalid(faults);
        }
        CallContext context = request.context();
        return creator.root(
                new Order(
                        request.runId(),
                        found.maker(),
                        published(found.task()),
                        RunOrigin.event(trigger, event, context.depth()),
                        all,
                        InputAuthorizerFactory.trigger(trigger),
                        context.idempotencyKey()),
                RunMode.LIVE,
                null,
                request.guarding());
    }

    Run snippet(RunMessages.StartSnippet request) {
        return creator.snippet(request);
    }

    /** A turn of the builder, which may use this model and no other source. */
    public Run build(CallContext call, UUID modelId) {
        return creator.build(call, modelId);
    }

    public Run test(Caller caller, String reference) {
        Member member = members.require(caller);
        Task task = (Task) resources.require(ResourceKind.TASK, member, reference, Permission.EDIT);
        if (task.latest().tests() == null) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "This task has no tests. Give it 'tests', or in a manifest 'tests_file'.");
        }
        return creator.root(
                new Order(
                        UUID.randomUUID(),
                        caller,
                        revisions.findCached(task.latest().id()),
                        RunOrigin.call(null, 0),
                        Json.object(),
                        authorizers.person(member),
                        null),
                RunMode.TEST);
    }

    private TaskRevision published(Task task) {
        return revisions.findCached(task.revision().id());
    }

    private static QbashException notActive() {
        return new QbashException(ErrorCode.NOT_FOUND, "This task is no longer active.");
    }
}
