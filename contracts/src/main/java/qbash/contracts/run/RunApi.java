package qbash.contracts.run;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;

/** What the gateway's pipeline does to runs. */
@ServedBy(Service.REGISTRY)
@Path("/internal/runs")
@CalledBy(Service.GATEWAY)
public interface RunApi {
    @POST
    RunView start(RunMessages.Start request);

    @POST
    @Path("/snippets")
    RunView startSnippet(RunMessages.StartSnippet request);

    @POST
    @Path("/writes")
    @Idempotent
    RunMessages.WriteDecision allowWrite(RunMessages.Write write);

    @POST
    @Path("/personal")
    @Idempotent
    void makePersonal(RunMessages.PersonalUse call);

    @POST
    @Path("/partial-replies")
    void showPartialReply(RunMessages.PartialReply reply);

    @POST
    @Path("/finished")
    @Idempotent
    RunMessages.RunIds finishedAmong(RunMessages.RunIds awaited);
}
