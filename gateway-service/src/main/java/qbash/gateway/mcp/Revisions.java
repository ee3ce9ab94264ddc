package qbash.gateway.mcp;

import java.util.List;

/** The revisions of MCP that the gateway speaks. */
final class Revisions {
    static final String NEWEST = "2025-11-25";
    /** Assumed when a request names none, and the only one that has batches. */
    static final String OLDEST = "2025-03-26";

    static final List<String> SUPPORTED = List.of(NEWEST, "2025-06-18", OLDEST);

    private Revisions() {}
}
