package qbash.contracts.packages;

import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.RunCause;
import qbash.contracts.operation.RunMode;
import qbash.contracts.service.Caller;

/**
 * The registry's word that a caller may use a package now.
 *
 * @param consent added by the gateway for a token that is for one server: what its tools may do as the caller
 */
public record Admission(
        Caller caller,
        PackageKey packageKey,
        @Nullable CallingRun running,
        @Nullable Set<String> consent) {
    public Admission limitedTo(@Nullable Set<String> permissions) {
        return new Admission(caller, packageKey, running, permissions);
    }

    /** Asks for the server at an address. {@code tokenServerId} is the server that the caller's token is limited to. */
    public record ToServer(
            Caller caller,
            ServerArea area,
            String slug,
            @Nullable UUID tokenServerId) {}

    public record ToPreset(
            Caller caller, Preset preset, @Nullable UUID tokenServerId) {}

    /** Asks for a server through the API, by slug or id. There, one that the caller may not use does not exist. */
    public record ToServerByApi(Caller caller, String server) {}

    /** Asks for one task, by id or name. Unless a revision is pinned, a preview gets the draft, and any other run the published one. */
    public record ToTask(
            Caller caller,
            String task,
            RunMode mode,
            @Nullable Integer revision) {}

    /** Asks for one folder, by id or name. */
    public record ToFolder(Caller caller, String folder, boolean writes) {}

    /** Asks for one graph, by id or name. Only a person may review its facts. */
    public record ToGraph(Caller caller, String graph, boolean writes, boolean reviews) {}

    /** Asks for the tools of an app's page, by its id or name. Its draft is for its editors. */
    public record ToApp(Caller caller, String app, boolean draft) {}

    /** Asks to try a guardrail, by id or name. */
    public record ToGuardrail(Caller caller, String guardrail) {}

    /** Asks for the model of a folder that the caller has been admitted to. */
    public record ToFolderModel(Caller caller, UUID folderId) {}

    /** Asks for the views of one account's tools, by its id or name. */
    public record ToViews(Caller caller, String account) {}

    /** Asks for the webhook or the endpoint at an address. */
    public record ToTrigger(RunCause type, String address) {}
}
