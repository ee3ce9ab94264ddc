package qbash.token.inbound.signin;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.contracts.signin.PeopleApi;
import qbash.contracts.signin.SignInMessages.Acceptance;
import qbash.contracts.signin.SignInMessages.Organization;
import qbash.contracts.signin.SignInMessages.Person;
import qbash.contracts.signin.SignInMessages.PersonLookup;
import qbash.contracts.signin.SignInMessages.SignInMethod;
import qbash.token.inbound.web.Browser;
import qbash.token.inbound.web.Pages;
import qbash.token.inbound.web.RequestParameters;

/** Where an invitation or a reset leads. Opening it uses nothing up, since mail and chat programs open links too. */
@Path("/sign-in/link")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class SignInLinkPage {
    @CheckedTemplate(basePath = "", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    record ChoosePassword(
            String formToken,
            String token,
            String organization,
            String email,
            boolean asksEmail,
            int minLength,
            String problem)
            implements TemplateInstance {}

    private final Browser browser;
    private final SignInLinkService links;
    private final PasswordService passwords;
    private final PasswordVerifier verifier;
    private final SessionService sessions;
    private final PeopleApi people;

    SignInLinkPage(
            Browser browser,
            SignInLinkService links,
            PasswordService passwords,
            PasswordVerifier verifier,
            SessionService sessions,
            PeopleApi people) {
        this.browser = browser;
        this.links = links;
        this.passwords = passwords;
        this.verifier = verifier;
        this.sessions = sessions;
        this.people = people;
    }

    @GET
    public Response show() {
        return Pages.show(page(browser.query(), ""));
    }

    @POST
    public Response choose(byte[] body) {
        RequestParameters form = browser.form(body);
        ChoosePassword page = page(form, "");
        Caller member = links.holder(page.token());
        if (form.find("same_password").isPresent()) {
            return keepPassword(page.token(), member);
        }
        String hash;
        try {
            hash = passwords.prepare(member.personId(), form.require("password"));
            verifier.countChoice(member.personId());
            people.accept(new Acceptance(
                    member, page.asksEmail() ? form.require("email").strip() : null));
        } catch (QbashException refusal) {
            return Pages.show(refusal.code().status(), page(form, refusal.getMessage()));
        }
        links.redeem(page.token(), hash);
        sessions.noteUse(member);
        return Pages.redirect(
                sessions.startByPassword(member.personId(), hash, null, SignInMethod.LINK, Pages.CONSOLE));
    }

    /** The console does this for a founder, who then has no step left to miss. */
    private Response keepPassword(String token, Caller member) {
        PasswordSession session = sessions.passwordSessionOf(member.personId())
                .orElseThrow(() -> new QbashException(
                        ErrorCode.FORBIDDEN, "Sign in with a password as the person whom this link is for."));
        people.accept(new Acceptance(member, null));
        links.redeemLike(token, session);
        return Pages.redirect(Pages.CONSOLE);
    }

    private ChoosePassword page(RequestParameters given, String problem) {
        String token = given.find("token").orElseThrow(SignInLinkService::gone);
        Caller member = links.holder(token);
        Person person = people.find(PersonLookup.byId(member.personId())).orElseThrow(SignInLinkService::gone);
        Organization organization = person.organizations().stream()
                .filter(candidate -> candidate.id().equals(member.organizationId()))
                .findFirst()
                .orElseThrow(SignInLinkService::gone);
        String email = requireNonNullElse(person.email(), given.find("email").orElse(""));
        return new ChoosePassword(
                browser.formToken(),
                token,
                organization.name(),
                email,
                person.email() == null,
                PasswordService.MIN_LENGTH,
                problem);
    }

    @ServerExceptionMapper
    Response explain(QbashException failure) {
        return Pages.failure(failure);
    }
}
