package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import qbash.contracts.credential.Scope;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.shared.api.RequestValidator;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class ManifestResource {
    private final ManifestApplier applier;
    private final ManifestExporter exporter;
    private final TaskExporter taskExporter;
    private final TaskImporter taskImporter;

    ManifestResource(
            ManifestApplier applier, ManifestExporter exporter, TaskExporter taskExporter, TaskImporter taskImporter) {
        this.applier = applier;
        this.exporter = exporter;
        this.taskExporter = taskExporter;

        this.taskImporter = taskImporter;
    }

    @POST
    @Path("/manifest/apply")
    public ManifestReport apply(
            @HeaderParam(Caller.HEADER) Caller caller, @BeanParam ApplyOptions options, byte[] body) {
        return applier.apply(caller, body, options);
    }

    @GET
    @Path("/manifest/export")
    public ObjectNode export(
            @HeaderParam(Caller.HEADER) Caller caller,
            @HeaderParam(TokenLimits.HEADER) TokenLimits limits,
            @QueryParam("include_credentials") boolean withCredentials) {
        limits.require(withCredentials ? Scope.API_WRITE : Scope.API_READ);
        return exporter.export(caller, withCredentials);
    }

    @GET
    @Path("/tasks/{task}/export")
    public TaskBundle exportTask(
            @HeaderParam(Caller.HEADER) Caller caller,
            @HeaderParam(TokenLimits.HEADER) TokenLimits limits,
            @PathParam("task") String task,
            @QueryParam("include_credentials") boolean withCredentials,
            @QueryParam("documents") @DefaultValue("true") boolean withDocuments) {
        limits.require(withCredentials ? Scope.API_WRITE : Scope.API_READ);
        return taskExporter.export(caller, ResourceKind.TASK, task, withCredentials, withDocuments);
    }

    @GET
    @Path("/apps/{app}/export")
    public TaskBundle exportApp(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("app") String app,
            @QueryParam("documents") @DefaultValue("true") boolean withDocuments) {
        return taskExporter.export(caller, ResourceKind.APP, app, false, withDocuments);
    }

    @POST
    @Path("/manifest/import")
    public TaskImporter.Report importTask(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("use_existing") boolean useExisting,
            @QueryParam("dry_run") boolean dryRun,
            byte[] body) {
        return taskImporter.importBundle(caller, RequestValidator.object(body), useExisting, dryRun);
    }
}
