package qbash.registry.tools.builder;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Results;
import qbash.contracts.model.Chat;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;

/** A person's own conversations with the builder. */
@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
@Transactional
public class BuildSessionResource {
    record View(UUID sessionId, @Nullable UUID taskId, Instant updatedAt, List<Chat.Message> messages) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final BuildSessionRepository sessions;

    BuildSessionResource(MemberRepository members, ResourceRepository resources, BuildSessionRepository sessions) {
        this.members = members;
        this.resources = resources;
        this.sessions = sessions;
    }

    @GET
    @Path("/builder-sessions")
    public Results<View> list(@HeaderParam(Caller.HEADER) Caller caller, @QueryParam("task") @Nullable String task) {
        Member member = members.require(caller);
        UUID taskId = task == null
                ? null
                : resources
                        .require(ResourceKind.TASK, member, task, Permission.EDIT)
                        .id();
        return Results.all(sessions.findLatest(caller, taskId).stream()
                .map(BuildSessionResource::view)
                .toList());
    }

    @GET
    @Path("/builder-sessions/{id}")
    public View get(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") String id) {
        return view(sessions.requireOfTask(members.require(caller).asCaller(), id));
    }

    @GET
    @Path("/app-builder/sessions")
    public Results<View> listOfApp(@HeaderParam(Caller.HEADER) Caller caller, @QueryParam("app") @Nullable String app) {
        Member member = members.require(caller);
        UUID appId = app == null
                ? null
                : resources
                        .require(ResourceKind.APP, member, app, Permission.EDIT)
                        .id();
        return Results.all(sessions.findLatestOfApp(caller, appId).stream()
                .map(BuildSessionResource::view)
                .toList());
    }

    private static View view(BuildSession session) {
        return new View(session.id, session.taskId, session.beganAt, session.history);
    }
}
