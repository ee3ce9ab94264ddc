package qbash.token.inbound.profile;

import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.security.PublicKey;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.contracts.signin.CommandLineSignIn;
import qbash.contracts.signin.PeopleApi;
import qbash.contracts.signin.SignInMessages;
import qbash.token.inbound.signin.SessionService;
import qbash.token.inbound.signin.SignedInUser;
import qbash.token.inbound.web.Browser;
import qbash.token.inbound.web.Pages;
import qbash.token.inbound.web.RequestParameters;

/** Where {@code qbash login} sends a person, to allow it a platform key. */
@Path(CommandLineSignIn.PATH)
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class CommandLinePage {
    @CheckedTemplate(basePath = "", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    record CommandLine(String formToken, String location, SignedInUser user, String code) implements TemplateInstance {}

    /** @param port where the command listens on the person's computer; without it, they copy the code */
    private record Link(PublicKey key, Optional<String> port) {}

    private final Browser browser;
    private final SessionService sessions;
    private final PeopleApi people;

    CommandLinePage(Browser browser, SessionService sessions, PeopleApi people) {
        this.browser = browser;
        this.sessions = sessions;
        this.people = people;
    }

    @GET
    public Response ask() {
        var _ = readLink();
        return sessions.whenSignedIn(browser.location(), user -> page(user, ""));
    }

    @POST
    public Response allow(byte[] body) {
        RequestParameters form = browser.form(body);
        Link link = readLink();
        return sessions.whenSignedIn(browser.location(), user -> {
            Caller member = user.inChosen(form.require("organization"));
            if (browser.isRepeat(form)) {
                throw new QbashException(
                        ErrorCode.INVALID_REQUEST, "That form had been sent before, so no second key was made.");
            }
            sessions.noteUse(member);
            String code = CommandLineSignIn.encrypt(
                    people.issueKey(new SignInMessages.KeyRequest(member, "Command line"))
                            .token(),
                    link.key());
            return link.port()
                    .map(port ->
                            Pages.redirect("http://127.0.0.1:%s/?%s=%s".formatted(port, CommandLineSignIn.CODE, code)))
                    .orElseGet(() -> page(user, code));
        });
    }

    private Link readLink() {
        RequestParameters query = browser.query();
        Optional<String> port = query.find(CommandLineSignIn.PORT);
        return query.find(CommandLineSignIn.PUBLIC_KEY)
                .flatMap(CommandLineSignIn::readPublicKey)
                .filter(_ -> port.orElse("1").matches("[1-9]\\d{0,4}"))
                .map(key -> new Link(key, port))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.INVALID_REQUEST,
                        "This link is incomplete. Copy all of it from your terminal, or run qbash login again."));
    }

    private Response page(SignedInUser user, String code) {
        return Pages.show(new CommandLine(browser.formToken(), browser.location(), user, code));
    }

    @ServerExceptionMapper
    Response explain(QbashException failure) {
        return Pages.failure(failure);
    }
}
