package qbash.token.inbound.profile;

import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import qbash.contracts.credential.TokenMessages.Summary;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.contracts.signin.PeopleApi;
import qbash.contracts.signin.SignInMessages;
import qbash.contracts.signin.SignInMessages.Acceptance;
import qbash.contracts.signin.SignInMessages.SignInMethod;
import qbash.token.inbound.accesstoken.AccessTokenService;
import qbash.token.inbound.accesstoken.OAuthGrantService;
import qbash.token.inbound.accesstoken.TokenRevoker;
import qbash.token.inbound.secondfactor.SecondFactorService;
import qbash.token.inbound.signin.PasswordService;
import qbash.token.inbound.signin.PasswordVerifier;
import qbash.token.inbound.signin.SessionService;
import qbash.token.inbound.signin.SignedInUser;
import qbash.token.inbound.web.Browser;
import qbash.token.inbound.web.Pages;
import qbash.token.inbound.web.RequestParameters;

/** A person's own page: their signed-in apps, their platform keys and their password. */
@Path(ProfilePage.PATH)
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class ProfilePage {
    static final String PATH = "/account";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'").withZone(ZoneOffset.UTC);

    @CheckedTemplate(basePath = "", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    record Account(
            String formToken,
            SignedInUser user,
            List<App> apps,
            List<App> keys,
            int minLength,
            int recoveryCodes,
            String notice,
            String key)
            implements TemplateInstance {}

    /** An app or a key, and the server or the organization that it opens. */
    public record App(UUID id, String name, String opens, String since, String lastUse, int descendants) {
        static App of(Summary summary, String opens, int descendants) {
            return new App(
                    summary.id(),
                    summary.endsWith() == null ? summary.name() : (summary.name() + " …" + summary.endsWith()).strip(),
                    opens,
                    TIME.format(summary.createdAt()),
                    summary.lastUsedAt() == null ? "never" : TIME.format(summary.lastUsedAt()),
                    descendants);
        }
    }

    private final Browser browser;
    private final SessionService sessions;
    private final OAuthGrantService grants;
    private final AccessTokenService tokens;
    private final TokenRevoker revoker;
    private final PasswordService passwords;
    private final PasswordVerifier verifier;
    private final SecondFactorService secondFactors;
    private final PeopleApi people;

    ProfilePage(
            Browser browser,
            SessionService sessions,
            OAuthGrantService grants,
            AccessTokenService tokens,
            TokenRevoker revoker,
            PasswordService passwords,
            PasswordVerifier verifier,
            SecondFactorService secondFactors,
            PeopleApi people) {
        this.browser = browser;
        this.sessions = sessions;
        this.grants = grants;
        this.tokens = tokens;
        this.revoker = revoker;
        this.passwords = passwords;
        this.verifier = verifier;
        this.secondFactors = secondFactors;
        this.people = people;
    }

    @GET
    public Response show() {
        return sessions.whenSignedIn(PATH, user -> page(user, "", ""));
    }

    @POST
    @Path("/apps/sign-out")
    public Response signOutApp(byte[] body) {
        String id = browser.form(body).require("app");
        return sessions.whenSignedIn(PATH, user -> {
            apps(user).stream()
                    .filter(grant -> grant.summary().id().toString().equals(id))
                    .forEach(revoker::signOut);
            return Pages.redirect(PATH);
        });
    }

    @POST
    @Path("/keys")
    public Response createKey(byte[] body) {
        RequestParameters form = browser.form(body);
        String wanted = form.require("organization");
        return sessions.whenSignedIn(PATH, user -> {
            Caller member = user.inChosen(wanted);
            if (browser.isRepeat(form)) {
                return page(user, "That form had been sent before, so no second key was made.", "");
            }
            sessions.noteUse(member);
            return page(
                    user,
                    "",
                    people.issueKey(new SignInMessages.KeyRequest(member, "From the account page"))
                            .token());
        });
    }

    @POST
    @Path("/keys/revoke")
    public Response revokeKey(byte[] body) {
        RequestParameters form = browser.form(body);
        String id = form.require("key");
        boolean keepDescendants = form.find("keep_descendants").isPresent();
        return sessions.whenSignedIn(PATH, user -> {
            user.organizationIds()
                    .forEach(organizationId -> tokens.platformKeys(user.in(organizationId)).stream()
                            .filter(key -> key.id().toString().equals(id))
                            .forEach(key -> revoker.revoke(key, keepDescendants)));
            return Pages.redirect(PATH);
        });
    }

    @POST
    @Path("/password")
    public Response changePassword(byte[] body) {
        RequestParameters form = browser.form(body);
        return sessions.whenSignedIn(PATH, user -> {
            if (!user.byPassword()) {
                throw new QbashException(
                        ErrorCode.FORBIDDEN, "You did not sign in with a password, so none can be changed here.");
            }
            String current = verifier.check(user.email(), user.personId(), form.require("current"))
                    .orElseThrow(() -> new QbashException(
                            ErrorCode.FORBIDDEN, "The current password is wrong. Nothing was changed."));
            String hash = passwords.prepare(user.personId(), form.require("password"));
            verifier.countChoice(user.personId());
            Map<UUID, String> stored = passwords.hashes(user.personId());
            List<UUID> changed = user.organizationIds().stream()
                    .filter(id -> current.equals(stored.get(id)))
                    .toList();
            if (changed.isEmpty()) {
                throw new QbashException(
                        ErrorCode.FORBIDDEN,
                        "That is your password for another organization, and not the one that you signed in with. Nothing was changed.");
            }
            changed.forEach(id -> people.accept(new Acceptance(user.in(id), null)));
            passwords.set(user.personId(), changed, hash);
            var _ = sessions.startByPassword(user.personId(), hash, user.secondFactorId(), SignInMethod.PASSWORD, PATH);
            return page(user, "Your password is changed, and other browsers are signed out.", "");
        });
    }

    private List<OAuthGrantService.Grant> apps(SignedInUser user) {
        return grants.of(user.personId(), user.organizationIds());
    }

    private Response page(SignedInUser user, String notice, String key) {
        return Pages.show(new Account(
                browser.formToken(),
                user,
                apps(user).stream()
                        .map(grant -> App.of(grant.summary(), grant.resource(), 0))
                        .toList(),
                user.organizations().stream()
                        .flatMap(organization -> tokens.platformKeys(user.in(organization.id())).stream()
                                .map(held -> App.of(held, organization.name(), tokens.countDescendants(held.id()))))
                        .toList(),
                PasswordService.MIN_LENGTH,
                user.secondFactorId() == null ? 0 : secondFactors.countRecoveryCodes(user.secondFactorId()),
                notice,
                key));
    }

    @ServerExceptionMapper
    Response explain(QbashException failure) {
        return Pages.failure(failure);
    }
}
