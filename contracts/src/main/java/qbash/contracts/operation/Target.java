package qbash.contracts.operation;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.model.ChatSettings;

/** Where a call of a tool goes. The gateway has one handler for each kind. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(Target.Task.class),
    @JsonSubTypes.Type(Target.Code.class),
    @JsonSubTypes.Type(Target.Folder.class),
    @JsonSubTypes.Type(Target.Host.class),
    @JsonSubTypes.Type(Target.RevealedSecrets.class),
    @JsonSubTypes.Type(Target.BuiltIn.class),
    @JsonSubTypes.Type(Target.Execution.class),
    @JsonSubTypes.Type(Target.ServerInfo.class),
    @JsonSubTypes.Type(Target.Mcp.class),
    @JsonSubTypes.Type(Target.McpContent.class),
    @JsonSubTypes.Type(Target.Http.class),
    @JsonSubTypes.Type(Target.Sql.class),
    @JsonSubTypes.Type(Target.Model.class),
    @JsonSubTypes.Type(Target.TaskByName.class),
    @JsonSubTypes.Type(Target.FolderByName.class),
    @JsonSubTypes.Type(Target.GraphByName.class),
    @JsonSubTypes.Type(Target.GuardrailByName.class),
    @JsonSubTypes.Type(Target.RunOutput.class),
    @JsonSubTypes.Type(Target.Text.class),
    @JsonSubTypes.Type(Target.AppCall.class)
})
public sealed interface Target {
    /** One that a handler takes as it is. */
    sealed interface Direct extends Target {}

    /** One that an argument names. The pipeline finds it with the caller's own access, and then calls it like any other. */
    sealed interface ByName extends Target {}

    /** An account's upstream, which the token service calls. */
    sealed interface Upstream extends Direct {}

    /** Starts a run of the tool's task: of one revision, or else of the published one. */
    record Task(@Nullable Integer revision) implements Direct {}

    /** Starts a run of the Python in the argument {@code code}, which may call the other tools of the tool's server. */
    record Code() implements Direct {}

    /** An operation on the tool's folder or graph, in the memory service. */
    record Folder() implements Direct {}

    /**
     * A task's own request, to a host that it declares or to the URL of an account that it binds.
     *
     * @param reads the requests that only read though their method says otherwise, as in {@code POST /graphql}
     * @param template that of the account's operation which the request is
     */
    record Host(
            List<String> reads,
            List<HostSecret> secrets,
            @Nullable JsonNode template) implements Direct {}

    /** Gives a runner the values of the secrets that a task's {@code env} reveals. */
    record RevealedSecrets(List<UUID> ids) implements Direct {}

    /** Gives the argument {@code output} back as its result, so that a run's output is checked before it is stored. */
    record RunOutput() implements Direct {}

    /** Always gives the same text. */
    record Text(String text) implements Direct {}

    /** Stands for the package's tool whose name is the prefix and the argument {@code name}. The pipeline calls that one in its place. */
    record AppCall(String prefix) implements Direct {}

    /** A tool that works on qbash itself, in the registry. */
    record BuiltIn() implements Direct {}

    /** Follows or stops a run or a slow connector call. */
    record Execution(Action action) implements Direct {
        public enum Action {
            STATUS,
            LOGS,
            CANCEL
        }
    }

    /** Tells a client about the server itself: its guide, and its other tools. */
    record ServerInfo() implements Direct {}

    /** An MCP server's tool. {@code headers} has the JSON Pointer of the argument that each {@code Mcp-Param-} header repeats. */
    record Mcp(Map<String, String> headers) implements Upstream {}

    /** An MCP server's resources and prompts. The operation is the method of MCP that fetches them. */
    record McpContent() implements Upstream {}

    /**
     * An HTTP API's operation. The template says how arguments become a request.
     *
     * @param baseUrl the account's, as its users see it
     */
    record Http(JsonNode template, String baseUrl) implements Upstream {}

    /** A statement on a database. {@code superuser} is what its role was found to be, whatever the account's owner made of that. */
    record Sql(QueryLimits limits, boolean superuser) implements Upstream {}

    /** A chat with a model, by its provider's name for it. */
    record Model(String name, ChatSettings settings) implements Upstream {}

    /** The task that {@code task_id} or {@code id_or_slug} names, with the argument {@code inputs}. */
    record TaskByName(RunMode mode) implements ByName {}

    /** The operation of the tool's name, on the folder that {@code folder} or {@code folder_id} names. */
    record FolderByName() implements ByName {}

    /** The same, on the graph that {@code graph} names. */
    record GraphByName() implements ByName {}

    /** A trial of the guardrail that {@code guardrail} names, on the argument {@code sample}. */
    record GuardrailByName() implements ByName {}
}
