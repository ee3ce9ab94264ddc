package qbash.registry.execution.conversation;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import qbash.contracts.json.Results;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.shared.api.Paging;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class ConversationResource {
    private final ConversationService conversations;
    private final NoteService notes;

    ConversationResource(ConversationService conversations, NoteService notes) {
        this.conversations = conversations;
        this.notes = notes;
    }

    @GET
    @Path("/tasks/{task}/conversations")
    public Results<ConversationService.Entry> list(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task, @BeanParam Paging paging) {
        return conversations.list(caller, task, paging);
    }

    @GET
    @Path("/conversations/{id}/turns")
    public Results<ConversationService.TurnView> turns(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") String id, @BeanParam Paging paging) {
        return conversations.turns(caller, id, paging);
    }

    @DELETE
    @Path("/conversations/{id}")
    public void delete(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") String id) {
        conversations.delete(caller, id);
    }

    @GET
    @Path("/tasks/{task}/notes")
    public Results<AgentMessages.Note> listNotes(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task, @BeanParam Paging paging) {
        return notes.list(caller, task, paging);
    }

    @DELETE
    @Path("/tasks/{task}/notes")
    public void deleteNotes(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task) {
        notes.deleteAll(caller, task);
    }

    @DELETE
    @Path("/tasks/{task}/notes/{note}")
    public void deleteNote(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task, @PathParam("note") String note) {
        notes.delete(caller, task, note);
    }
}
