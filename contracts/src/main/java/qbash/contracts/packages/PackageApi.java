package qbash.contracts.packages;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;

/** The two questions that the gateway asks before a call: may this caller, and what is there. */
@ServedBy(Service.REGISTRY)
@Path("/internal")
@CalledBy(Service.GATEWAY)
@Idempotent
public interface PackageApi {
    @POST
    @Path("/admissions/server")
    Admission admitToServer(Admission.ToServer request);

    @POST
    @Path("/admissions/api-server")
    Admission admitToServerByApi(Admission.ToServerByApi request);

    @POST
    @Path("/admissions/preset")
    Admission admitToPreset(Admission.ToPreset request);

    @POST
    @Path("/admissions/task")
    Admission admitToTask(Admission.ToTask request);

    @POST
    @Path("/admissions/folder")
    Admission admitToFolder(Admission.ToFolder request);

    @POST
    @Path("/admissions/graph")
    Admission admitToGraph(Admission.ToGraph request);

    @POST
    @Path("/admissions/app")
    Admission admitToApp(Admission.ToApp request);

    @POST
    @Path("/admissions/guardrail")
    Admission admitToGuardrail(Admission.ToGuardrail request);

    @POST
    @Path("/admissions/folder-model")
    Admission admitToFolderModel(Admission.ToFolderModel request);

    @POST
    @Path("/admissions/views")
    Admission admitToViews(Admission.ToViews request);

    @POST
    @Path("/admissions/trigger")
    TriggerAdmission admitToTrigger(Admission.ToTrigger request);

    @POST
    @Path("/admissions/bindings")
    Admission admitToBindings(TokenMessages.TokenHash runToken);

    @POST
    @Path("/packages")
    ToolPackage resolve(PackageKey key);
}
