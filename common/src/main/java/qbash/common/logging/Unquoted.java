package qbash.common.logging;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A failure's types and stack traces without its messages, in which libraries quote whatever they choked on. */
public final class Unquoted extends RuntimeException {
    private static final int MAX_CAUSES = 20;

    private Unquoted(Throwable failure, @Nullable Unquoted cause) {
        super(
                failure.getClass().getName()
                        + (failure instanceof SQLException sql ? ", SQLSTATE " + sql.getSQLState() : ""),
                cause);
        setStackTrace(failure.getStackTrace());
    }

    public static Unquoted of(Throwable failure) {
        return of(failure, MAX_CAUSES);
    }

    private static Unquoted of(Throwable failure, int causesLeft) {
        Throwable cause = failure.getCause();
        return new Unquoted(failure, cause == null || causesLeft == 0 ? null : of(cause, causesLeft - 1));
    }
}
