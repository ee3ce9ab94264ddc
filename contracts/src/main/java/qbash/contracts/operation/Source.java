package qbash.contracts.operation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What offers operations. A general group is no stored resource, and has no id.
 *
 * @param variables an agent's values for an account's {@code $agent.NAME}
 * @param modelId a folder's model
 */
public record Source(
        Kind kind,
        @Nullable UUID id,
        String name,
        Acts acts,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> variables,
        @Nullable UUID modelId) {
    /** The tools with which a client follows a run. */
    public static final Source EXECUTIONS = new Source(Kind.GENERAL, null, "executions");

    public static final Source FILES = new Source(Kind.GENERAL, null, "files");

    public enum Kind {
        TASK,
        FOLDER,
        GRAPH,
        ACCOUNT,
        /** Its own operations open it, give its page and keep its records. Its page's other tools keep their sources. */
        APP,
        /** An account's resources and prompts. Its operations are the methods of MCP that fetch them. */
        CONTENTS,
        /** One that a task may send HTTP requests to. Its name has the port too, unless that is the scheme's own. */
        HOST,
        /** A server, whose own operation is {@code run_code}. In an SDK call, any tool by its name. */
        SERVER,
        GENERAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Who an account's upstream takes a call to be from. */
    public enum Acts {
        AS_ITSELF,
        /** With the account's credential, and {@code $auth.token}. */
        FOR_CALLER,
        /** With the credential that the caller has connected. */
        AS_CALLER
    }

    public Source(Kind kind, @Nullable UUID id, String name) {
        this(kind, id, name, Acts.AS_ITSELF);
    }

    public Source(Kind kind, @Nullable UUID id, String name, Acts acts) {
        this(kind, id, name, acts, Map.of(), null);
    }

    public Source with(Map<String, String> values) {
        return new Source(kind, id, name, acts, values, modelId);
    }

    public Source asCallerIf(boolean eachCaller) {
        return eachCaller ? new Source(kind, id, name, Acts.AS_CALLER, variables, modelId) : this;
    }

    public UUID resourceId() {
        return requireNonNull(id, name);
    }
}
