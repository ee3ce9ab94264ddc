package qbash.registry.execution.packages;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.RunMode;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.TriggerAdmission;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppService;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.server.Server;
import qbash.registry.catalog.task.RevisionService;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.Trigger;
import qbash.registry.catalog.task.TriggerIndex;
import qbash.registry.catalog.task.TriggerSpec;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;

/** Decides whether a caller may use a package now. */
@Singleton
@Transactional
public class AdmissionService {
    private final MemberRepository members;
    private final ResourceRepository resources;
    private final TriggerIndex triggers;
    private final RunRepository runs;
    private final RevisionService revisions;

    AdmissionService(
            MemberRepository members,
            ResourceRepository resources,
            TriggerIndex triggers,
            RunRepository runs,
            RevisionService revisions) {
        this.members = members;
        this.resources = resources;
        this.triggers = triggers;
        this.runs = runs;
        this.revisions = revisions;
    }

    Admission toServer(Admission.ToServer request) {
        Member member = members.require(request.caller());
        Server server = resources
                .bySlug(request.slug())
                .map(Server.class::cast)
                .filter(found -> found.area() == request.area())
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "There is no server at this address."));
        if (request.tokenServerId() != null && !request.tokenServerId().equals(server.id())) {
            throw new QbashException(ErrorCode.WRONG_SERVER, "This token is for another server.");
        }
        if (!server.allows(member, Permission.USE)) {
            throw new QbashException(ErrorCode.UNAUTHENTICATED, "You do not have access to this server.");
        }
        return admit(member, PackageKey.Kind.SERVER, server.id(), null);
    }

    Admission toServer(Admission.ToServerByApi request) {
        Member member = members.require(request.caller());
        Resource server = resources.requireServerOrApp(member, request.server());
        return admit(member, PackageKey.Kind.SERVER, server.id(), null);
    }

    Admission toPreset(Admission.ToPreset request) {
        Member member = members.require(request.caller());
        UUID id = request.preset().idIn(member.organizationId());
        if (request.tokenServerId() != null && !request.tokenServerId().equals(id)) {
            throw new QbashException(ErrorCode.WRONG_SERVER, "This token is for another server.");
        }
        return admit(member, PackageKey.Kind.PRESET, id, null);
    }

    public Admission toTask(Admission.ToTask request) {
        Member member = members.require(request.caller());
        boolean live = request.mode() == RunMode.LIVE;
        Task task = (Task)
                resources.require(ResourceKind.TASK, member, request.task(), live ? Permission.USE : Permission.EDIT);
        if (live && !task.isActive()) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "The task '%s' is not active. An editor can preview it, or save it with the status active."
                            .formatted(task.name()));
        }
        Optional<TaskRevision> chosen = request.revision() == null
                ? task.draft().filter(_ -> !live)
                : Optional.of(revisions.pinned(task, request.revision(), live));
        return chosen.map(revision -> admit(member, PackageKey.Kind.REVISION, revision.id(), null))
                .orElseGet(() -> admit(member, PackageKey.Kind.TASK, task.id(), null));
    }

    Admission toFolder(Admission.ToFolder request) {
        Member member = members.require(request.caller());
        Resource folder = resources.require(
                ResourceKind.FOLDER, member, request.folder(), request.writes() ? Permission.EDIT : Permission.USE);
        return admit(member, PackageKey.Kind.FOLDER, folder.id(), null);
    }

    Admission toGraph(Admission.ToGraph request) {
        Member member = members.require(request.caller());
        Resource graph = resources.require(
                ResourceKind.GRAPH, member, request.graph(), request.writes() ? Permission.EDIT : Permission.USE);
        if (request.reviews() && members.profile(request.caller()).serviceAccount()) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN, "Only a person can review facts, and this key is a service account's.");
        }
        return admit(member, PackageKey.Kind.GRAPH, graph.id(), null);
    }

    Admission toApp(Admission.ToApp request) {
        Member member = members.require(request.caller());
        App app = (App) resources.require(
                ResourceKind.APP, member, request.app(), request.draft() ? Permission.EDIT : Permission.USE);
        if (!request.draft()) {
            var _ = AppService.requirePublished(app);
        }
        return admit(member, request.draft() ? PackageKey.Kind.APP_DRAFT : PackageKey.Kind.SERVER, app.id(), null);
    }

    Admission toGuardrail(Admission.ToGuardrail request) {
        Member member = members.require(request.caller());
        Resource guardrail = resources.require(ResourceKind.GUARDRAIL, member, request.guardrail(), Permission.USE);
        return admit(member, PackageKey.Kind.GUARDRAIL, guardrail.id(), null);
    }

    /** The memory service asks for it, during a call that has been admitted to the folder by whatever route. */
    Admission toFolderModel(Admission.ToFolderModel request) {
        return admit(members.require(request.caller()), PackageKey.Kind.FOLDER_MODEL, request.folderId(), null);
    }

    /** For a schedule, or a trigger that reads a topic. */
    public Admission toTrigger(TriggerIndex.Entry found) {
        triggers.requireActive(found);
        return admit(
                members.require(found.maker()),
                PackageKey.Kind.TRIGGER,
                found.trigger().id(),
                null);
    }

    Admission toViews(Admission.ToViews request) {
        Member member = members.require(request.caller());
        Resource account = resources.require(ResourceKind.ACCOUNT, member, request.account(), Permission.USE);
        return admit(member, PackageKey.Kind.VIEWS, account.id(), null);
    }

    /** To its senders, one that starts no runs just now is not there. */
    TriggerAdmission toTrigger(Admission.ToTrigger request) {
        TriggerIndex.Entry found = triggers.at(request.type(), request.address())
                .filter(at -> triggers.isActive(at))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "There is no active %s at this address.".formatted(request.type())));
        Trigger trigger = found.trigger();
        TriggerSpec.Webhook webhook = requireNonNullElse(trigger.spec().webhook(), TriggerSpec.Webhook.PLAIN);
        return new TriggerAdmission(
                toTrigger(found), trigger.secretId(), webhook.signature(), webhook.into(), webhook.headers());
    }

    /** A run gets its revision's bindings and what was passed to it, and nothing else of its caller's access. */
    Admission toBindings(String runTokenHash) {
        Run run = runs.byToken(runTokenHash).orElseThrow(Run::leaseLost);
        if (run.policy().mode() == RunMode.TEST) {
            throw new QbashException(ErrorCode.FORBIDDEN, "Tests can call only the mocked SDK.");
        }
        Member starter = members.require(run.starter());
        if (run.isSnippet()) {
            return toOwnServer(run, starter);
        }
        CallingRun running = new CallingRun(
                run.attempt(), run.origin().depth(), run.policy().mode() == RunMode.PREVIEW, runs.isUnattended(run));
        return run.grants().bindings().isEmpty() && run.grants().fileIds().isEmpty() && run.guarding() == null
                ? admit(starter, PackageKey.Kind.BINDINGS, run.revisionId(), running)
                : admit(starter, PackageKey.Kind.RUN, run.id(), running);
    }

    /** The gateway narrows this to what the snippet's token allows. */
    private Admission toOwnServer(Run snippet, Member starter) {
        Server server = resources
                .byId(
                        Server.class,
                        starter.organizationId(),
                        requireNonNull(snippet.origin().serverId()))
                .filter(found -> found.allows(starter, Permission.USE))
                .orElseThrow(
                        () -> new QbashException(ErrorCode.FORBIDDEN, "You no longer have access to this server."));
        CallingRun running = new CallingRun(
                snippet.attempt(), snippet.origin().depth(), false, false, requireNonNull(snippet.tokenId()));
        return admit(starter, PackageKey.Kind.SERVER, server.id(), running);
    }

    private static Admission admit(Member member, PackageKey.Kind kind, UUID id, @Nullable CallingRun running) {
        return new Admission(
                member.asCaller(),
                new PackageKey(kind, member.organizationId(), id, member.organizationVersion()),
                running,
                null);
    }
}
