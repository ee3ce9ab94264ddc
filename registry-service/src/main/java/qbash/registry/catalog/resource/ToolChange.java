package qbash.registry.catalog.resource;

import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.UpstreamOperation;

/**
 * An upstream's tool as an editor accepted it, and as the upstream offers it now.
 *
 * @param accepted missing for a new tool
 */
public record ToolChange(@Nullable UpstreamOperation accepted, UpstreamOperation latest) {
    /** Of the warnings about tools that wait to be accepted. The console shows a button in their place. */
    public static final String WARNING_CODE = "tools_not_accepted";

    public static final String HOW_TO_ACCEPT =
            "See them with `qbash tools changes`, and take them with `qbash tools accept` or --accept-new-tools (in the API, accept_new_tools=true)";

    public boolean isNew() {
        return accepted == null;
    }

    public boolean differs() {
        return !latest.equals(accepted);
    }
}
