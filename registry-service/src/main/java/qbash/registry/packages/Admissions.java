package qbash.registry.packages;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.Admission;
import qbash.common.operation.PackageKey;
import qbash.common.run.Attempt;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;
import qbash.registry.resource.Resources;
import qbash.registry.run.Run;
import qbash.registry.run.RunRepository;
import qbash.registry.server.Server;
import qbash.registry.task.Task;

/** Decides whether a caller may use a package now. */
@Singleton
@Transactional
class Admissions {
    private final Members members;
    private final Resources resources;
    private final RunRepository runs;

    Admissions(Members members, Resources resources, RunRepository runs) {
        this.members = members;
        this.resources = resources;
        this.runs = runs;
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
        Resource server = resources.require(ResourceKind.SERVER, member, request.server(), Permission.USE);
        return admit(member, PackageKey.Kind.SERVER, server.id(), null);
    }

    Admission toTask(Admission.ToTask request) {
        Member member = members.require(request.caller());
        Task task = (Task) resources.require(ResourceKind.TASK, member, request.task(), Permission.USE);
        if (!task.isActive()) {
            throw new QbashException(ErrorCode.FORBIDDEN, "The task '" + task.name() + "' is not active.");
        }
        return admit(member, PackageKey.Kind.TASK, task.id(), null);
    }

    /** A run gets its revision's bindings, and nothing of its caller's own access. */
    Admission toBindings(String runTokenHash) {
        Run run = runs.byToken(runTokenHash).orElseThrow(Run::leaseLost);
        return admit(members.require(run.starter()), PackageKey.Kind.BINDINGS, run.revisionId(), run.attempt());
    }

    private static Admission admit(Member member, PackageKey.Kind kind, UUID id, @Nullable Attempt attempt) {
        return new Admission(
                member.asCaller(),
                new PackageKey(kind, member.organizationId(), id, member.organizationVersion()),
                attempt);
    }
}
