package qbash.common.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Singleton;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** Checks which service a request comes from. */
@Singleton
public class ServiceKeys {
    private final ServiceSettings settings;

    ServiceKeys(ServiceSettings settings) {
        this.settings = settings;
    }

    /** With no {@code caller}, nobody is let in. */
    public void require(@Nullable Service caller, @Nullable String given) {
        String expected = caller == null ? null : settings.keys().get(caller.toString());
        if (expected == null
                || given == null
                || !MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8))) {
            throw new QbashException(ErrorCode.SERVICE_KEY_REFUSED, "This route needs another service key.");
        }
    }
}
