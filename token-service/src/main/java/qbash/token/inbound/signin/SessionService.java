package qbash.token.inbound.signin;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.signin.PeopleApi;
import qbash.contracts.signin.SignInMessages.Organization;
import qbash.contracts.signin.SignInMessages.Person;
import qbash.contracts.signin.SignInMessages.PersonLookup;
import qbash.contracts.signin.SignInMessages.SessionEvent;
import qbash.contracts.signin.SignInMessages.SessionNote;
import qbash.contracts.signin.SignInMessages.SignInMethod;
import qbash.runtime.concurrent.BestEffort;
import qbash.token.inbound.web.Browser;
import qbash.token.inbound.web.Pages;

/** Who is signed in at this request's browser. */
@Singleton
public class SessionService {
    public static final String SECOND_FACTOR_PATH = "/sign-in/second-factor";

    /** Of a session that opens nothing until it is given a code. */
    private static final Duration UNFINISHED_LIFE = Duration.ofMinutes(15);

    private final SessionRepository sessions;
    private final Browser browser;
    private final PasswordService passwords;
    private final PasswordVerifier verifier;
    private final PeopleApi people;
    private final SignInSettings settings;

    SessionService(
            SessionRepository sessions,
            Browser browser,
            PasswordService passwords,
            PasswordVerifier verifier,
            PeopleApi people,
            SignInSettings settings) {
        this.sessions = sessions;
        this.browser = browser;
        this.passwords = passwords;
        this.verifier = verifier;
        this.people = people;
        this.settings = settings;
    }

    /** Memberships are read anew each time, so a session opens nothing once its person has been removed. */
    public Optional<SignedInUser> user() {
        return browser.sessionHash()
                .flatMap(this::findUsable)
                .flatMap(this::userOf)
                .filter(user -> !user.organizations().isEmpty());
    }

    /** If this person is signed in here with a password. */
    Optional<PasswordSession> passwordSessionOf(UUID personId) {
        return user().filter(user -> user.personId().equals(personId))
                .flatMap(_ -> browser.sessionHash())
                .flatMap(this::findUsable)
                .flatMap(session -> Optional.ofNullable(session.passwordHash)
                        .flatMap(hash -> passwordSession(personId, hash, session.secondFactorId)));
    }

    /** For a page that needs someone. Anyone else is sent to sign in, and then to {@code next}. */
    public Response whenSignedIn(String next, Function<SignedInUser, Response> page) {
        if (browser.hasOnlyCookie()) {
            return Pages.askForKey();
        }
        return user().map(page).orElseGet(() -> Pages.redirect(Pages.withNext("/sign-in", next)));
    }

    /** As {@link #whenSignedIn}, for a page that needs only the password to have been given. */
    public Response whenPasswordGiven(String next, Function<PasswordSession, Response> page) {
        if (browser.hasOnlyCookie()) {
            return Pages.askForKey();
        }
        return browser.sessionHash()
                .flatMap(this::findUsable)
                .flatMap(session -> Optional.ofNullable(session.passwordHash)
                        .flatMap(hash -> passwordSession(session.personId, hash, session.secondFactorId)))
                .map(page)
                .orElseGet(() -> Pages.redirect(Pages.withNext("/sign-in", next)));
    }

    /** Whether any browser's session still opens an organization. It does not ask the registry about its person, or what it requires. */
    public boolean opens(String sessionHash, UUID organizationId) {
        return findUsable(sessionHash)
                .filter(session -> session.passwordHash == null
                        || Optional.ofNullable(session.secondFactorId)
                                .equals(passwords
                                        .secondFactors(session.personId, session.passwordHash)
                                        .get(organizationId)))
                .isPresent();
    }

    /** No session begins without its entry in the audit trail. */
    void startByProvider(UUID personId) {
        List<UUID> opened = people.find(PersonLookup.byId(personId)).stream()
                .flatMap(person -> person.organizations().stream())
                .map(Organization::id)
                .toList();
        // This opens even an organization that added the person unasked, which must not learn where they are.
        people.note(new SessionNote(personId, opened, SessionEvent.SIGNED_IN, SignInMethod.PROVIDER, null));
        replace(personId, null, null, settings.sessionLife());
    }

    /** Returns where the browser goes: to {@code next}, or first to give a code or to set a second factor up. */
    public String startByPassword(
            UUID personId, String passwordHash, @Nullable UUID secondFactorId, SignInMethod method, String next) {
        PasswordSession session = passwordSession(personId, passwordHash, secondFactorId)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.FORBIDDEN,
                        "Your membership has been deactivated or has ended. Ask an administrator."));
        List<UUID> opened = session.opened().stream().map(Organization::id).toList();
        people.note(new SessionNote(personId, opened, SessionEvent.SIGNED_IN, method, browser.address()));
        replace(personId, passwordHash, secondFactorId, opened.isEmpty() ? UNFINISHED_LIFE : settings.sessionLife());
        verifier.remember(passwordHash);
        return secondFactorId == null && opened.size() < session.secondFactors().size()
                ? Pages.withNext(SECOND_FACTOR_PATH, next)
                : next;
    }

    /** The cookie is new, so that one planted beforehand is worth nothing. */
    @Transactional
    void replace(UUID personId, @Nullable String passwordHash, @Nullable UUID secondFactorId, Duration life) {
        sessions.deleteByHash(browser.sessionHash().orElseThrow());
        browser.renewSecret(life);
        BrowserSession session = new BrowserSession(
                browser.sessionHash().orElseThrow(),
                personId,
                passwordHash,
                Instant.now().plus(life));
        session.secondFactorId = secondFactorId;
        sessions.persist(session);
    }

    /** Signing out does not wait for the registry to be up. */
    void end() {
        String hash = browser.sessionHash().orElseThrow();
        Optional<BrowserSession> ended = sessions.findLive(hash);
        sessions.deleteByHash(hash);
        browser.renewSecret(null);
        ended.ifPresent(session -> BestEffort.attempt("A sign-out is not in the audit trail.", () -> noteEnd(session)));
    }

    public void noteUse(Caller member) {
        sessions.saveLastOrganization(member);
    }

    private void noteEnd(BrowserSession session) {
        SignInMethod method = session.passwordHash == null ? SignInMethod.PROVIDER : SignInMethod.PASSWORD;
        userOf(session)
                .ifPresent(user -> people.note(new SessionNote(
                        session.personId, user.organizationIds(), SessionEvent.SIGNED_OUT, method, null)));
    }

    private Optional<BrowserSession> findUsable(String hash) {
        return sessions.findLive(hash).filter(session -> session.passwordHash == null || settings.passwords());
    }

    /** The provider's word opens all of the person's organizations. */
    private Optional<SignedInUser> userOf(BrowserSession session) {
        String hash = session.passwordHash;
        return people.find(PersonLookup.byId(session.personId)).map(person -> {
            UUID lastUsed = sessions.lastOrganization(person.id()).orElse(null);
            List<Organization> opened = hash == null
                    ? person.organizations()
                    : passwordSession(person, hash, session.secondFactorId).opened();
            return new SignedInUser(
                    person.id(),
                    requireNonNullElse(person.email(), ""),
                    opened.stream()
                            .sorted(Comparator.comparing(
                                    organization -> !organization.id().equals(lastUsed)))
                            .toList(),
                    hash != null,
                    session.secondFactorId);
        });
    }

    /** Nothing if this is no longer the password of any active membership. */
    private Optional<PasswordSession> passwordSession(UUID personId, String hash, @Nullable UUID secondFactorId) {
        return people.find(PersonLookup.byId(personId))
                .map(person -> passwordSession(person, hash, secondFactorId))
                .filter(session -> !session.secondFactors().isEmpty());
    }

    private PasswordSession passwordSession(Person person, String hash, @Nullable UUID secondFactorId) {
        Map<UUID, Optional<UUID>> stored = passwords.secondFactors(person.id(), hash);
        Map<Organization, Optional<UUID>> secondFactors = new LinkedHashMap<>();
        person.organizations().stream()
                .filter(organization -> stored.containsKey(organization.id()))
                .forEach(organization -> secondFactors.put(organization, stored.get(organization.id())));
        return new PasswordSession(
                person.id(), requireNonNullElse(person.email(), ""), hash, secondFactorId, secondFactors);
    }
}
