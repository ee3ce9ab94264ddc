package qbash.contracts.packages;

import java.util.UUID;

/** Names one state of a package. The version moves with every change to the organization's resources or access. */
public record PackageKey(Kind kind, UUID organizationId, UUID id, long version) {
    public enum Kind {
        /** A custom server, or an app at its own address; the id is that one's. */
        SERVER,
        /** An app with its draft, for a preview; the id is the app's. */
        APP_DRAFT,
        /** A server that every organization has; the id is {@link Preset#idIn}. */
        PRESET,
        /** One task, called through the API; the id is the task's. */
        TASK,
        /** The same for a draft or a pinned revision; the id is the revision's. */
        REVISION,
        /** One folder, used through the API; the id is the folder's. */
        FOLDER,
        /** The same for a graph. */
        GRAPH,
        /** The model of a folder or a graph; the id is that one's. */
        FOLDER_MODEL,
        /** An account's MCP Apps views, and the tools and resources that those may ask for; the id is the account's. */
        VIEWS,
        /** The models and tasks that decide a guardrail's checks; the id is the guardrail's. */
        GUARDRAIL,
        /** One task, less the inputs that a trigger keeps to itself; the id is the trigger's. */
        TRIGGER,
        /** What a running task may touch; the id is its revision's. */
        BINDINGS,
        /** The same, with what was passed as inputs and the guardrails of what led to it; the id is the run's. */
        RUN
    }
}
