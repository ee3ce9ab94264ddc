package qbash.registry.catalog.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Results;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.RequestValidator;

/** The same five routes for every kind of resource. */
@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class CatalogResource {
    private static final String ALL = "/{kinds: " + ResourceKind.PLURALS + "}";
    private static final String ONE = ALL + "/{reference}";

    private final CatalogService catalog;

    CatalogResource(CatalogService catalog) {
        this.catalog = catalog;
    }

    @GET
    @Path(ALL)
    public Results<ObjectNode> list(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("kinds") String kinds, @BeanParam Paging paging) {
        return catalog.list(caller, ResourceKind.ofPlural(kinds), paging);
    }

    @POST
    @Path(ALL)
    @ResponseStatus(201)
    public ObjectNode create(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("kinds") String kinds,
            @QueryParam("dry_run") boolean dryRun,
            byte[] body) {
        return catalog.create(caller, ResourceKind.ofPlural(kinds), RequestValidator.object(body), dryRun);
    }

    @GET
    @Path(ONE)
    public ObjectNode get(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("kinds") String kinds,
            @PathParam("reference") String reference) {
        return catalog.get(caller, ResourceKind.ofPlural(kinds), reference);
    }

    @PATCH
    @Path(ONE)
    public ObjectNode change(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("kinds") String kinds,
            @PathParam("reference") String reference,
            @QueryParam("expected_version") @Nullable Long version,
            @BeanParam EditOptions options,
            byte[] body) {
        return catalog.change(
                caller,
                new CatalogService.Locator(ResourceKind.ofPlural(kinds), reference, version),
                RequestValidator.object(body),
                options);
    }

    @DELETE
    @Path(ONE)
    public EditReport delete(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("kinds") String kinds,
            @PathParam("reference") String reference,
            @QueryParam("expected_version") @Nullable Long version,
            @QueryParam("force") boolean force,
            @QueryParam("dry_run") boolean dryRun) {
        return catalog.delete(
                caller, new CatalogService.Locator(ResourceKind.ofPlural(kinds), reference, version), force, dryRun);
    }

    @PUT
    @Path("/secrets/{name}")
    public void setSecret(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("name") String name, byte[] body) {
        catalog.setSecret(caller, name, RequestValidator.require("SecretValue", RequestValidator.object(body)));
    }
}
