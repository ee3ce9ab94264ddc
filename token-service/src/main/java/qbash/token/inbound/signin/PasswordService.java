package qbash.token.inbound.signin;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;

/**
 * A password is kept for each membership, and opens only the organizations that it was set for. Nobody has verified
 * the address, so one organization's administrator, who can reset it, must not get into another. One person's share a
 * salt, so that the same password opens all of them at one sign-in.
 */
@Singleton
public class PasswordService {
    public static final int MIN_LENGTH = 12;

    private final PasswordRepository passwords;
    private final SessionRepository sessions;

    PasswordService(PasswordRepository passwords, SessionRepository sessions) {
        this.passwords = passwords;
        this.sessions = sessions;
    }

    /** The stored hash that the password matches. It takes as long for a stranger. */
    static Optional<String> match(Collection<String> stored, String password) {
        List<String> prefixes = stored.isEmpty()
                ? List.of(PasswordHasher.newPrefix())
                : stored.stream().map(PasswordHasher::prefixOf).distinct().toList();
        return prefixes.stream()
                .map(prefix -> PasswordHasher.hash(password, prefix))
                .filter(stored::contains)
                .findFirst();
    }

    /** The hash of a password that someone has chosen. */
    public String prepare(UUID personId, String password) {
        if (password.codePointCount(0, password.length()) < MIN_LENGTH) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST, "Choose a password of at least %d characters.".formatted(MIN_LENGTH));
        }
        return PasswordHasher.hash(
                password,
                hashes(personId).values().stream()
                        .findFirst()
                        .map(PasswordHasher::prefixOf)
                        .orElseGet(PasswordHasher::newPrefix));
    }

    /** By organization. */
    public Map<UUID, String> hashes(UUID personId) {
        return passwords.hashesByOrganization(personId);
    }

    /** Sessions that began with a password that is now gone end with it. */
    @Transactional
    public void set(UUID personId, List<UUID> organizationIds, String hash) {
        passwords.save(personId, organizationIds, hash);
        sessions.deleteWithOldPassword(personId);
    }

    /** The organizations where this is the person's password, each with its second factor if it has one. */
    Map<UUID, Optional<UUID>> secondFactors(UUID personId, String hash) {
        return passwords.withHash(personId, hash).stream()
                .collect(Collectors.toMap(
                        password -> password.id.organizationId(),
                        password -> Optional.ofNullable(password.secondFactorId)));
    }

    /** Adds it wherever this password has none, and returns those organizations. Sessions that began with the password alone end. */
    @Transactional
    public List<UUID> addSecondFactor(UUID personId, String hash, UUID factorId) {
        List<UUID> organizationIds = passwords.addSecondFactor(personId, hash, factorId);
        if (!organizationIds.isEmpty()) {
            sessions.deleteWithPasswordAlone(personId, hash);
        }
        return organizationIds;
    }

    void addSecondFactor(Caller member, UUID factorId) {
        passwords.addSecondFactor(member, factorId);
    }

    public void removeSecondFactor(UUID personId, List<UUID> organizationIds) {
        passwords.removeSecondFactor(personId, organizationIds);
    }
}
