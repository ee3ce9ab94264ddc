package qbash.registry.calllog;

import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

/** Which of a server's calls are wanted. */
public class CallFilter {
    @PathParam("server")
    String server = "";

    @QueryParam("caller")
    @Nullable
    String caller;

    @QueryParam("tool")
    @Nullable
    String tool;

    @QueryParam("status")
    @Nullable
    String status;

    @QueryParam("since")
    @Nullable
    String since;

    @QueryParam("until")
    @Nullable
    String until;
}
