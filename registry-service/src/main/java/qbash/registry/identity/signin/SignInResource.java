package qbash.registry.identity.signin;

import static java.util.Objects.requireNonNull;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.credential.TokenMessages.Issued;
import qbash.contracts.json.Json;
import qbash.contracts.packages.Consent;
import qbash.contracts.service.Caller;
import qbash.contracts.signin.PeopleApi;
import qbash.contracts.signin.SignInMessages;
import qbash.contracts.signin.SignInMessages.Acceptance;
import qbash.contracts.signin.SignInMessages.DescendantsNote;
import qbash.contracts.signin.SignInMessages.GrantNote;
import qbash.contracts.signin.SignInMessages.Person;
import qbash.contracts.signin.SignInMessages.PersonLookup;
import qbash.contracts.signin.SignInMessages.ProviderSignIn;
import qbash.contracts.signin.SignInMessages.ServerLookup;
import qbash.contracts.signin.SignInMessages.SessionEvent;
import qbash.contracts.signin.SignInMessages.SessionNote;
import qbash.registry.identity.audit.AuditEvent;
import qbash.registry.identity.audit.AuditTrail;
import qbash.registry.identity.member.GroupSync;
import qbash.registry.identity.member.ProviderDeactivation;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.identity.organization.PersonService;
import qbash.registry.identity.token.AccessTokenService;
import qbash.registry.identity.token.ServerDirectory;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.api.RequestValidator;

@RunOnVirtualThread
public class SignInResource implements PeopleApi {
    private final PersonService people;
    private final MemberRepository members;
    private final GroupSync groupSync;
    private final ProviderDeactivation deactivation;
    private final ConsentServerFinder servers;
    private final AccessTokenService tokens;
    private final AuditTrail trail;
    private final ServerDirectory serverDirectory;

    SignInResource(
            PersonService people,
            MemberRepository members,
            GroupSync groupSync,
            ProviderDeactivation deactivation,
            ConsentServerFinder servers,
            AccessTokenService tokens,
            AuditTrail trail,
            ServerDirectory serverDirectory) {
        this.people = people;
        this.members = members;
        this.groupSync = groupSync;
        this.deactivation = deactivation;
        this.servers = servers;
        this.tokens = tokens;
        this.trail = trail;
        this.serverDirectory = serverDirectory;
    }

    @Override
    public Optional<Person> find(PersonLookup wanted) {
        return people.find(wanted);
    }

    @Override
    public Optional<Person> receive(ProviderSignIn signIn) {
        return groupSync.receive(signIn);
    }

    @Override
    public Boolean deactivate(PersonLookup person) {
        return deactivation.deactivate(requireNonNull(person.id()));
    }

    @Override
    public void reactivate(PersonLookup person) {
        deactivation.reactivate(requireNonNull(person.id()));
    }

    @Override
    @Transactional
    public void accept(Acceptance acceptance) {
        Member member = members.require(acceptance.member());
        if (acceptance.email() != null) {
            RequestValidator.require("NewMember", Json.object().put("email", acceptance.email()));
            people.giveAddress(member.personId(), acceptance.email());
        }
        Reference subject =
                new Reference("member", members.profile(acceptance.member()).handle(), member.personId());
        trail.record(
                member, new AuditEvent(AuditEvent.Action.UPDATED, subject, null, List.of("password"), Json.object()));
    }

    @Override
    public Optional<SignInMessages.Server> server(ServerLookup wanted) {
        return servers.find(wanted);
    }

    @Override
    public Consent consent(SignInMessages.ConsentLookup wanted) {
        return serverDirectory.consentFor(members.require(wanted.member()).organizationId(), wanted.serverId());
    }

    @Override
    public List<SignInMessages.Server> servers(Caller member) {
        return servers.usableBy(member);
    }

    @Override
    public void note(GrantNote note) {
        tokens.note(note);
    }

    @Override
    public void note(DescendantsNote note) {
        tokens.note(note);
    }

    @Override
    @Transactional
    public void note(SessionNote note) {
        AuditEvent.Action action = switch (note.event()) {
            case SIGNED_IN -> AuditEvent.Action.CREATED;
            case REFUSED -> AuditEvent.Action.DENIED;
            case SIGNED_OUT -> AuditEvent.Action.DELETED;
        };
        for (UUID organizationId : note.organizationIds()) {
            members.find(new Caller(organizationId, note.personId())).ifPresent(member -> {
                String handle = members.profile(member.asCaller()).handle();
                trail.record(
                        organizationId,
                        note.event() == SessionEvent.REFUSED ? null : note.personId(),
                        AuditEvent.of(
                                action,
                                new Reference("session", handle, note.personId()),
                                Json.object(note).retain("method", "address")));
            });
        }
    }

    @Override
    @Transactional
    public void note(SignInMessages.SecondFactorNote note) {
        for (UUID organizationId : note.organizationIds()) {
            trail.record(
                    organizationId,
                    note.personId(),
                    SecondFactorResource.event(
                            members.profile(new Caller(organizationId, note.personId())), note.enabled()));
        }
    }

    @Override
    public Boolean releaseAddress(PersonLookup person) {
        return people.releaseAddress(requireNonNull(person.id()));
    }

    @Override
    public Issued issueKey(SignInMessages.KeyRequest request) {
        return tokens.issueKey(
                members.require(request.member()),
                request.member().personId(),
                request.name(),
                TokenLimits.NONE,
                TokenLineage.NONE);
    }
}
