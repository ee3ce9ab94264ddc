package qbash.registry.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.Json;

@Path("/api/v1/manifest")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class ManifestResource {
    private final ManifestApplier applier;

    ManifestResource(ManifestApplier applier) {
        this.applier = applier;
    }

    @POST
    @Path("/apply")
    public ApplyReport apply(@HeaderParam(Caller.HEADER) Caller caller, byte[] body) {
        return applier.apply(caller, Manifest.read(Json.readRequest(body)));
    }

    @GET
    @Path("/schema")
    public JsonNode schema() {
        return Manifest.SCHEMA_DOCUMENT;
    }
}
