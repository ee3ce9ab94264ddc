package qbash.token.signin;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.token.web.Browser;
import qbash.token.web.Throttle;

/** Checks passwords, but not so often that they can be guessed. */
@Singleton
class PasswordAttempts {
    private static final Duration WINDOW = Duration.ofMinutes(15);

    private final Passwords passwords;
    private final Throttle throttle;
    private final Browser browser;

    PasswordAttempts(Passwords passwords, Throttle throttle, Browser browser) {
        this.passwords = passwords;
        this.throttle = throttle;
        this.browser = browser;
    }

    /** One place gets fewer tries than an email address has in all, so that a stranger cannot easily lock its owner out. */
    Optional<String> check(String email, @Nullable UUID personId, String password) {
        List<Throttle.Limit> limits = List.of(
                new Throttle.Limit("sign-in/from/" + browser.address(), 100, WINDOW),
                new Throttle.Limit("sign-in/as/" + email, 50, WINDOW),
                new Throttle.Limit("sign-in/both/" + browser.address() + "/" + email, 10, WINDOW));
        throttle.require("wrong passwords", limits);
        Optional<String> hash = passwords.match(personId, password);
        hash.ifPresent(_ -> throttle.refund(limits));
        return hash;
    }

    /** Setting a password also tries it on the person's other organizations. */
    void countChoice(UUID personId) {
        throttle.require("new passwords", List.of(new Throttle.Limit("choice/" + personId, 10, WINDOW)));
    }
}
