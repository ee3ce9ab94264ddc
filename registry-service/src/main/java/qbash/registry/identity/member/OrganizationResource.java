package qbash.registry.identity.member;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.UUID;
import org.jboss.resteasy.reactive.ResponseStatus;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.identity.audit.AuditEvent;
import qbash.registry.identity.audit.AuditTrail;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.member.OrganizationSettings.OrganizationChange;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberProfile;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.identity.organization.Membership;
import qbash.registry.identity.organization.OrganizationService;
import qbash.registry.identity.token.AccessTokenService;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.api.RequestValidator;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class OrganizationResource {
    private static final String KIND = "organization";

    record OrganizationName(String name) {}

    record View(
            @JsonUnwrapped Membership membership,
            List<String> guardrails,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Violation> warnings) {}

    record Founded(UUID id, String name, Member.Role role, String token) {}

    private final MemberRepository members;
    private final OrganizationService organizations;
    private final AccessTokenService tokens;

    private final AuditTrail trail;
    private final OrganizationSettings settings;
    private final Editor editor;
    private final OrganizationGuardrails guardrails;

    OrganizationResource(
            MemberRepository members,
            OrganizationService organizations,
            AccessTokenService tokens,
            AuditTrail trail,
            OrganizationSettings settings,
            Editor editor,
            OrganizationGuardrails guardrails) {

        this.members = members;
        this.organizations = organizations;
        this.tokens = tokens;
        this.trail = trail;
        this.settings = settings;
        this.editor = editor;
        this.guardrails = guardrails;
    }

    @GET
    @Path("/organization")
    public View get(@HeaderParam(Caller.HEADER) Caller caller) {
        return view(members.require(caller), List.of());
    }

    private View view(Member member, List<Violation> warnings) {
        return new View(organizations.of(member), guardrails.namesIn(member.organizationId()), warnings);
    }

    @PATCH
    @Path("/organization")
    public View change(@HeaderParam(Caller.HEADER) Caller caller, byte[] body) {
        Member member = members.require(caller).requireAdministrator();
        OrganizationChange wanted = RequestValidator.read(body, OrganizationChange.class);
        EditReport report = editor.report(caller, false, edit -> {
            edit.editor().requireAdministrator();
            settings.change(wanted, edit);
            if (wanted.guardrails() != null && wanted.guardrails().isArray()) {
                guardrails.replace(
                        wanted.guardrails().valueStream().map(JsonNode::asText).toList(), edit, edit.root());
            }
        });
        return view(member, report.warnings());
    }

    /** A key is for one organization, so the founder is given one for the new. */
    @POST
    @Path("/organizations")
    @ResponseStatus(201)
    @Transactional
    public Founded create(
            @HeaderParam(Caller.HEADER) Caller caller,
            @HeaderParam(TokenLimits.HEADER) TokenLimits limits,
            @HeaderParam(TokenLineage.HEADER) TokenLineage lineage,
            byte[] body) {
        MemberProfile profile =
                members.profile(members.require(caller).requireAdministrator().asCaller());
        if (profile.serviceAccount()) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN, "A service account belongs to one organization, and cannot found another.");
        }
        String name = RequestValidator.read(body, OrganizationName.class).name();
        Member founder = members.require(organizations.create(name, profile.id(), profile.name()));
        trail.record(
                founder,
                AuditEvent.of(
                        AuditEvent.Action.CREATED, new Reference(KIND, name, founder.organizationId()), Json.object()));

        return new Founded(
                founder.organizationId(),
                name,
                founder.role(),
                tokens.issueKey(founder, founder.personId(), "First key", limits, lineage)
                        .token());
    }
}
