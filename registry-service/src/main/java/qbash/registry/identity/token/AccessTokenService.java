package qbash.registry.identity.token;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.AccessTokenApi;
import qbash.contracts.credential.Scope;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.credential.TokenMessages.Issue;
import qbash.contracts.credential.TokenMessages.Issued;
import qbash.contracts.credential.TokenMessages.Lookup;
import qbash.contracts.credential.TokenMessages.Selection;
import qbash.contracts.credential.TokenMessages.Summary;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.CallContext;
import qbash.contracts.packages.Consent;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.service.Caller;
import qbash.contracts.signin.SignInMessages.DescendantsNote;
import qbash.contracts.signin.SignInMessages.GrantNote;
import qbash.contracts.text.Ids;
import qbash.registry.identity.audit.AuditEvent;
import qbash.registry.identity.audit.AuditTrail;
import qbash.registry.identity.edit.ChangeCoordinator;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberProfile;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.identity.organization.OrganizationService;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.api.RequestValidator;

/** Who may create, see and revoke tokens. The token service keeps them. */
@Singleton
public class AccessTokenService {
    record NewToken(
            @Nullable String server,
            @Nullable String task,
            @Nullable String name,
            @Nullable Set<Scope> scopes,
            @Nullable String expiresAt,
            @JsonProperty("for") @Nullable String owner,
            @Nullable String ownAccess) {}

    public record Created(
            UUID id,
            String token,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Consent.Use> ownAccess) {
        @Override
        public String toString() {
            return "token " + id;
        }
    }

    public record Token(
            UUID id,
            String name,
            @Nullable String endsWith,
            @Nullable String clientId,
            @Nullable Set<Scope> scopes,
            String owner,
            @Nullable String server,
            @Nullable String task,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<UUID> madeBy,
            Instant createdAt,
            @Nullable Instant expiresAt,
            @Nullable Instant lastUsedAt,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean accessLost,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> withheldTools) {}

    private final MemberRepository members;
    private final OrganizationService organizations;
    private final ChangeCoordinator changes;
    private final AccessTokenApi tokens;
    private final AuditTrail trail;
    private final ServerDirectory servers;

    AccessTokenService(
            MemberRepository members,
            OrganizationService organizations,
            ChangeCoordinator changes,
            AccessTokenApi tokens,
            AuditTrail trail,
            ServerDirectory servers) {
        this.members = members;
        this.organizations = organizations;
        this.changes = changes;
        this.tokens = tokens;
        this.trail = trail;
        this.servers = servers;
    }

    @Transactional
    Created create(Caller caller, TokenLimits makers, TokenLineage lineage, NewToken wanted) {
        MemberDirectory directory = members.directory(caller);
        Member owner = wanted.owner() == null ? directory.reader() : serviceAccount(directory, wanted.owner());
        UUID serverId = opened(directory.reader(), wanted.server(), wanted.task())
                .map(opened -> requireUsable(opened, owner, directory))
                .orElse(null);
        Instant expiresAt = wanted.expiresAt() == null ? null : RequestValidator.time("expires_at", wanted.expiresAt());
        if (expiresAt != null && expiresAt.isBefore(Instant.now())) {
            throw new QbashException(ErrorCode.INVALID_REQUEST, "'expires_at' has already passed.");
        }
        if (serverId != null && wanted.scopes() != null) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "'scopes' are for platform keys. A server token only calls that server's tools.");
        }
        TokenLimits limits = makers.passOn(
                new TokenLimits(serverId == null ? wanted.scopes() : Set.of(Scope.TOOLS_CALL), expiresAt));
        if (serverId == null && wanted.ownAccess() != null) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "'own_access' is for server tokens. A platform key has its owner's access.");
        }
        Consent consent = serverId == null ? Consent.NONE : consent(owner, serverId, wanted.ownAccess());
        Issued issued = issue(
                new Issue(
                        owner.asCaller(),
                        serverId,
                        requireNonNullElse(wanted.name(), ""),
                        limits,
                        lineage,
                        serverId == null ? null : consent.permissions()),
                caller.personId());
        return new Created(issued.id(), issued.token(), consent.uses());
    }

    /** For a tool's call, which names only the id of its token. The key gets no more than that token, and ends with it. */
    @Transactional
    public Created createForTask(CallContext call, String task, String name, @Nullable String expiresAt) {
        Summary maker = Optional.ofNullable(call.tokenId())
                .flatMap(id -> tokens.find(new Lookup(call.caller().organizationId(), id, null)))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.FORBIDDEN, "Only a client with a token of its own can make a key."));
        return create(
                call.caller(),
                new TokenLimits(maker.scopes(), maker.expiresAt()),
                new TokenLineage(Stream.concat(Stream.of(maker.id()), maker.madeBy().stream())
                        .toList()),
                new NewToken(null, task, name, null, expiresAt, null, null));
    }

    /** @param allowed {@code none}, the digest of what its maker was shown, or nothing for what there is now */
    private Consent consent(Member owner, UUID serverId, @Nullable String allowed) {
        if ("none".equals(allowed)) {
            return Consent.NONE;
        }
        Consent consent = servers.consentFor(owner.organizationId(), serverId);
        if (allowed != null && !allowed.equals(consent.digest())) {
            throw new QbashException(
                    ErrorCode.STALE_VERSION,
                    "No token was made: what this server's tools do with their caller's own access has just changed. Read it again.");
        }
        return consent;
    }

    /** The caller has decided that it is allowed. With no issuer, it is the operator. */
    public Issued issueKey(Member owner, @Nullable UUID issuerId, String name, TokenLimits limits, TokenLineage maker) {
        return issue(new Issue(owner.asCaller(), null, name, limits, maker), issuerId);
    }

    private Issued issue(Issue request, @Nullable UUID issuerId) {
        Issued issued = tokens.issue(request);
        Summary token = tokens.find(new Lookup(request.owner().organizationId(), issued.id(), null))
                .orElseThrow();
        audit(AuditEvent.Action.CREATED, token, members.directory(request.owner()), issuerId);
        return issued;
    }

    @Transactional
    public void note(GrantNote note) {
        Summary grant = note.grant();
        MemberDirectory directory = members.directoryOf(note.organizationId());
        audit(
                grant.revokedAt() == null ? AuditEvent.Action.CREATED : AuditEvent.Action.REVOKED,
                grant,
                directory,
                grant.personId());
    }

    @Transactional
    public void note(DescendantsNote note) {
        Map<UUID, MemberDirectory> directories = new HashMap<>();
        for (Summary token : note.descendants()) {
            MemberDirectory directory = directories.computeIfAbsent(
                    token.organizationId(), id -> members.directory(organizations.administratorOf(id)));
            // Another organization's trail does not name someone who is a stranger there.
            UUID actorId = note.revoker().personId();
            audit(
                    AuditEvent.Action.REVOKED,
                    token,
                    directory,
                    directory.member(actorId).isPresent() ? actorId : null);
        }
    }

    /** Nobody gets a token that acts as another person. */
    private static Member serviceAccount(MemberDirectory directory, String reference) {
        directory.reader().requireAdministrator();
        MemberProfile profile = directory.require(reference);
        if (!profile.serviceAccount()) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN, "'for' takes a service account. People create their own tokens.");
        }
        return directory.requireActive(profile);
    }

    private Optional<ServerDirectory.Entry> opened(Member reader, @Nullable String server, @Nullable String task) {
        if (server != null && task != null) {
            throw new QbashException(ErrorCode.INVALID_REQUEST, "A token is for either a 'server' or a 'task'.");
        }
        return Optional.ofNullable(server)
                .map(reference -> servers.require(reader, reference))
                .or(() -> Optional.ofNullable(task).map(reference -> servers.requireTask(reader, reference)));
    }

    private static UUID requireUsable(ServerDirectory.Entry server, Member owner, MemberDirectory directory) {
        if (!server.isUsableBy(owner)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "Share %s with %s first.".formatted(server, directory.handle(owner.personId())));
        }
        return server.id();
    }

    @Transactional
    public List<Token> list(Caller caller, @Nullable String serverReference, @Nullable String task) {
        MemberDirectory directory = members.directory(caller);
        Member reader = directory.reader();
        Optional<ServerDirectory.Entry> server = Preset.OFFICIAL.path().equals(serverReference)
                ? Optional.of(servers.official(reader.organizationId()))
                : opened(reader, serverReference, task);
        Selection wanted = new Selection(
                reader.organizationId(),
                overseesTokens(reader, server) ? null : reader.personId(),
                server.map(ServerDirectory.Entry::id).orElse(null));
        Optional<ToolPackage> served = server.flatMap(ServerDirectory.Entry::served);
        return tokens.list(wanted).stream()
                .map(token -> view(
                        token,
                        directory,
                        served.map(tools -> tools.withheldFrom(requireNonNullElse(token.consent(), Set.of())))
                                .orElse(List.of())))
                .toList();
    }

    /** For a key that was revoked before, this still ends the descendants that were kept then. */
    void revoke(Caller caller, Lookup wanted, boolean keepDescendants) {
        changes.commit(caller, member -> {
            Summary token = tokens.find(wanted)
                    .filter(found -> found.personId().equals(member.personId())
                            || overseesTokens(member, serverOf(found, member)))
                    .orElseThrow(() ->
                            new QbashException(ErrorCode.NOT_FOUND, "There is no such token that you can revoke."));
            if (token.revokedAt() == null) {
                audit(AuditEvent.Action.REVOKED, token, members.directory(member), member.personId());
            }
            note(new DescendantsNote(caller, tokens.revoke(new TokenMessages.Revoke(wanted, keepDescendants))));
            return token;
        });
    }

    /** A tool revokes no other kind of token. */
    public void revokeOfTask(Caller caller, String id) {
        Lookup key = Ids.parse(id)
                .map(parsed -> new Lookup(caller.organizationId(), parsed, null))
                .filter(wanted -> QuarkusTransaction.requiringNew()
                        .call(() -> tokens.find(wanted)
                                .flatMap(token -> serverOf(token, members.require(caller)))
                                .filter(ServerDirectory.Entry::isTask)
                                .isPresent()))
                .orElseThrow(
                        () -> new QbashException(ErrorCode.NOT_FOUND, "There is no such token that you can revoke."));
        revoke(caller, key, false);
    }

    /** Whether a member may see and revoke other people's tokens for a server, or with none their platform keys. */
    private static boolean overseesTokens(Member member, Optional<ServerDirectory.Entry> server) {
        return server.map(found -> found.isManagedBy(member)).orElseGet(member::isAdministrator);
    }

    private void audit(AuditEvent.Action action, Summary token, MemberDirectory directory, @Nullable UUID actorId) {
        ObjectNode details = Json.object(view(token, directory, List.of()))
                .retain("owner", "server", "task", "ends_with", "client_id", "scopes", "expires_at", "made_by");
        if (action == AuditEvent.Action.CREATED
                && token.consent() != null
                && !token.consent().isEmpty()) {
            details.set("own_access", Json.tree(new TreeSet<>(token.consent())));
        }
        Reference subject = new Reference("token", token.name(), token.id());
        trail.record(
                directory.reader().organizationId(),
                actorId,
                new AuditEvent(action, subject, token.serverId(), List.of(), details));
    }

    private Token view(Summary token, MemberDirectory directory, List<String> withheldTools) {
        Optional<ServerDirectory.Entry> opened = serverOf(token, directory.reader());
        String name = opened.map(ServerDirectory.Entry::reference).orElse(Objects.toString(token.serverId(), null));
        boolean ofTask = opened.filter(ServerDirectory.Entry::isTask).isPresent();
        return new Token(
                token.id(),
                token.name(),
                token.endsWith(),
                token.clientId(),
                token.scopes(),
                directory.handle(token.personId()),
                ofTask ? null : name,
                ofTask ? name : null,
                token.madeBy(),
                token.createdAt(),
                token.expiresAt(),
                token.lastUsedAt(),
                opened.filter(server -> directory
                                .activeMember(token.personId())
                                .filter(server::isUsableBy)
                                .isEmpty())
                        .isPresent(),
                withheldTools);
    }

    private Optional<ServerDirectory.Entry> serverOf(Summary token, Member reader) {
        return Optional.ofNullable(token.serverId()).flatMap(id -> servers.find(reader.organizationId(), id));
    }
}
