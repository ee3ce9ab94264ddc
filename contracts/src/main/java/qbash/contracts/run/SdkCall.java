package qbash.contracts.run;

import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Source;

/**
 * A call from a task's code, as the runner passes it to the gateway.
 *
 * @param parent the named step that it is made in
 * @param source the name or id of what is bound; may be left out when there is only one of its kind
 * @param arguments as text, since only the gateway limits their size before they become a tree
 * @param masked the arguments for the record, if they hold a revealed secret
 */
public record SdkCall(
        int step,
        @Nullable Integer parent,
        Source.Kind kind,
        @Nullable String source,
        String operation,
        JsonText arguments,
        @Nullable JsonText masked,
        Maker maker) {

    public enum Maker {
        CODE,
        AGENT,
        /** An agent that needs a person's permission for it. */
        ASKING_AGENT,
        /** An agent whose model's reply is shown while it is written. */
        STREAMING_AGENT
    }

    public SdkCall(
            int step,
            @Nullable Integer parent,
            Source.Kind kind,
            @Nullable String source,
            String operation,
            JsonText arguments,
            Maker maker) {
        this(step, parent, kind, source, operation, arguments, null, maker);
    }

    public SdkCall shownAs(JsonText shown) {
        return new SdkCall(
                step, parent, kind, source, operation, arguments, shown.equals(arguments) ? null : shown, maker);
    }
}
