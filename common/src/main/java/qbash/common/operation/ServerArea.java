package qbash.common.operation;

import java.util.Locale;

/** The paths under which servers have their slugs. */
public enum ServerArea {
    /** Custom servers and Execution connections. */
    EXECUTION,
    MEMORY;

    public String path(String slug) {
        return "/mcp/" + name().toLowerCase(Locale.ROOT) + "/" + slug;
    }
}
