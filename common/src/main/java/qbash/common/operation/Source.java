package qbash.common.operation;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What offers operations. A general group is no stored resource, and has no id. */
public record Source(Kind kind, @Nullable UUID id, String name) {
    /** The tools with which a client follows a run. */
    public static final Source EXECUTIONS = new Source(Kind.GENERAL, null, "executions");

    public static final Source FILES = new Source(Kind.GENERAL, null, "files");

    public enum Kind {
        TASK,
        FOLDER,
        ACCOUNT,
        /** One that a task may send HTTP requests to. Its name has the port too, unless that is the scheme's own. */
        HOST,
        GENERAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public UUID resourceId() {
        return requireNonNull(id, name);
    }
}
