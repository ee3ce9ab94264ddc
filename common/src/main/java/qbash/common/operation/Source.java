package qbash.common.operation;

import static java.util.Objects.requireNonNull;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What offers operations. A general group is no stored resource, and has no id. */
public record Source(Kind kind, @Nullable UUID id, String name) {
    /** The tools with which a client follows a run. */
    public static final Source EXECUTIONS = new Source(Kind.GENERAL, null, "executions");

    public enum Kind {
        TASK,
        FOLDER,
        ACCOUNT,
        GENERAL
    }

    public UUID resourceId() {
        return requireNonNull(id, name);
    }
}
