package qbash.token.inbound.signin;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import qbash.contracts.credential.Tokens;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.signin.SignInMessages.Link;
import qbash.runtime.http.PublicAddress;

/** One-time links for choosing a password. A member has at most one. */
@Singleton
@Transactional
class SignInLinkService {
    private final SignInLinkRepository links;
    private final PasswordService passwords;
    private final SignInSettings settings;
    private final PublicAddress address;

    SignInLinkService(
            SignInLinkRepository links, PasswordService passwords, SignInSettings settings, PublicAddress address) {
        this.links = links;
        this.passwords = passwords;
        this.settings = settings;
        this.address = address;
    }

    Link create(Caller member) {
        settings.requirePasswords();
        String token = Tokens.generate("");
        Instant expiresAt = Instant.now().plus(settings.linkLife()).truncatedTo(ChronoUnit.SECONDS);
        links.save(Tokens.hash(token), member, expiresAt);
        return new Link(address.resolve("/sign-in/link?token=" + token), expiresAt);
    }

    Caller holder(String token) {
        settings.requirePasswords();
        return links.findLive(Tokens.hash(token)).map(SignInLink::member).orElseThrow(SignInLinkService::gone);
    }

    void redeem(String token, String passwordHash) {
        Caller member = holder(token);
        if (!links.consume(Tokens.hash(token))) {
            throw gone();
        }
        passwords.set(member.personId(), List.of(member.organizationId()), passwordHash);
    }

    /** With the session's password, and with its second factor unless the membership has one. */
    void redeemLike(String token, PasswordSession session) {
        Caller member = holder(token);
        redeem(token, session.passwordHash());
        if (session.secondFactorId() != null) {
            passwords.addSecondFactor(member, session.secondFactorId());
        }
    }

    static QbashException gone() {
        return new QbashException(
                ErrorCode.NOT_FOUND,
                "This link has been used, has expired, or has been replaced by a newer one. Ask an administrator for another.");
    }
}
