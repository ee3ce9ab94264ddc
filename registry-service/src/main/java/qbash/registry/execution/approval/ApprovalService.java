package qbash.registry.execution.approval;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.AccessTokenApi;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.credential.TokenMessages.Lookup;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.execution.approval.Approval.Status;
import qbash.registry.identity.audit.AuditEvent;
import qbash.registry.identity.audit.AuditTrail;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.Reference;

/** Held calls as people see them. Those who manage the account or the guardrail that asks decide. With the caller's own credential, or for an agent, the caller does. */
@Singleton
@Transactional
class ApprovalService {
    /** A list leaves the arguments out, as they may be large. */
    record View(
            UUID id,
            Status status,
            Reference account,
            @Nullable Reference guardrail,
            String operation,
            @Nullable JsonText arguments,
            String requestedBy,
            @Nullable UUID serverId,
            @Nullable UUID executionId,
            boolean yoursToDecide,
            Instant createdAt,
            Instant expiresAt,
            @Nullable String decidedBy,
            @Nullable Instant decidedAt,
            @Nullable String reason) {}

    private final ApprovalRepository approvals;
    private final MemberRepository members;
    private final ResourceRepository resources;
    private final AccessTokenApi tokens;
    private final AuditTrail trail;
    private final HeldCallService calls;

    ApprovalService(
            ApprovalRepository approvals,
            MemberRepository members,
            ResourceRepository resources,
            AccessTokenApi tokens,
            AuditTrail trail,
            HeldCallService calls) {
        this.approvals = approvals;
        this.members = members;
        this.resources = resources;
        this.tokens = tokens;
        this.trail = trail;
        this.calls = calls;
    }

    Results<View> list(Caller caller, @Nullable String status, Paging paging) {
        MemberDirectory directory = members.directory(caller);
        List<UUID> managed = approvals.findDecidingResources(caller.organizationId()).stream()
                .filter(id -> manages(directory.reader(), id))
                .toList();
        return paging.page(
                approvals.search(
                        directory.reader(),
                        managed,
                        status == null ? null : Status.valueOf(status.toUpperCase(Locale.ROOT)),
                        paging),
                approval -> new ApprovalRepository.Position(approval.createdAt, approval.id),
                approval -> view(approval, null, directory));
    }

    View get(Caller caller, UUID id) {
        MemberDirectory directory = members.directory(caller);
        Approval approval = visible(directory.reader(), id);
        return view(approval, approval.arguments().orElse(null), directory);
    }

    View decide(Caller caller, TokenLineage credential, UUID id, boolean approved, @Nullable String reason) {
        Member member = members.require(caller);
        Approval approval = visible(member, id);
        if (!decides(member, approval)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "Only those who manage the account or the guardrail that holds a call may decide on it.");
        }
        if (approved && approval.tokenId != null) {
            checkCredentials(approval.tokenId, credential, approval);
        }
        List<UUID> others = approval.laterGuardrailIds().stream()
                .filter(later -> resources.findByIdOptional(later).isPresent() && !manages(member, later))
                .toList();
        boolean goesOn = approved
                && approval.guardrailId != null
                && !(others.isEmpty() && (approval.onlyGuardrails || decidesLast(member, approval)));
        if (approval.status() != Status.PENDING
                || !(goesOn
                        ? approvals.passOn(approval, others)
                        : approvals.move(
                                approval,
                                Status.PENDING,
                                approved ? Status.APPROVED : Status.DENIED,
                                member.personId(),
                                reason))) {
            throw new QbashException(ErrorCode.ALREADY_DECIDED, "This call no longer waits for a decision.");
        }
        Reference subject = new Reference("approval", approval.operation, id);
        trail.record(
                member,
                new AuditEvent(
                        approved ? AuditEvent.Action.APPROVED : AuditEvent.Action.DENIED,
                        subject,
                        approval.subjectId,
                        List.of(),
                        Json.object()));
        Approval now = approvals.findById(id);
        if (goesOn) {
            calls.announce(now);
        }
        return view(now, now.arguments().orElse(null), members.directory(caller));
    }

    private void checkCredentials(UUID callersTokenId, TokenLineage deciders, Approval approval) {
        if (deciders.tokenIds().contains(callersTokenId)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "The key that made a call cannot approve it, nor can a key that it made. Use another, or ask someone else.");
        }
        if (approval.runId == null
                && tokens.find(new Lookup(approval.organizationId, callersTokenId, null))
                        .filter(token -> token.revokedAt() == null)
                        .isEmpty()) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN, "The token that made this call has been revoked, so it can only be denied.");
        }
    }

    /** A run's call shows what its script made of its bindings, which to start the run gives no right to see. */
    private Approval visible(Member member, UUID id) {
        return approvals
                .findByIdOptional(id)
                .filter(approval -> approval.organizationId.equals(member.organizationId()))
                .filter(approval -> decides(member, approval)
                        || ((approval.runId == null || approval.callerDecides)
                                && approval.requestedBy.equals(member.personId())))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "There is no held call with this id that you can see."));
    }

    private boolean decides(Member member, Approval approval) {
        return approval.guardrailId == null ? decidesLast(member, approval) : manages(member, approval.guardrailId);
    }

    private boolean decidesLast(Member member, Approval approval) {
        return approval.callerDecides
                ? approval.requestedBy.equals(member.personId())
                : manages(member, approval.subjectId);
    }

    private boolean manages(Member member, UUID resourceId) {
        Resource resource = resources.findById(resourceId);
        return resource.allows(member, resource.kind().toDefine());
    }

    private View view(Approval approval, @Nullable JsonText arguments, MemberDirectory directory) {
        return new View(
                approval.id,
                approval.status(),
                resources.findById(approval.subjectId).reference(),
                approval.guardrailId == null
                        ? null
                        : resources.findById(approval.guardrailId).reference(),
                approval.operation,
                arguments,
                directory.handle(approval.requestedBy),
                approval.serverId,
                approval.runId,
                decides(directory.reader(), approval),
                approval.createdAt,
                approval.expiresAt,
                approval.decidedBy == null ? null : directory.handle(approval.decidedBy),
                approval.decidedAt,
                approval.reason);
    }
}
