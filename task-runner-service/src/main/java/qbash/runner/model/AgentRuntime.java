package qbash.runner.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Source;
import qbash.contracts.pipeline.AgentTool;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.Program;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;

/** What a prompt, an agent or the builder can reach from its attempt. Each method blocks, and throws once the attempt is over. */
public interface AgentRuntime {
    record Request(Source.Kind kind, @Nullable String source, String operation, Object arguments, SdkCall.Maker maker) {
        public static Request general(String operation, Object arguments) {
            return new Request(Source.Kind.GENERAL, null, operation, arguments, SdkCall.Maker.AGENT);
        }

        /** It is made only once a person has approved it. */
        Request asking() {
            return new Request(kind, source, operation, arguments, SdkCall.Maker.ASKING_AGENT);
        }
    }

    /** A call that is a step of the run, with {@code shown} as its inputs. */
    SdkAnswer step(String name, Object shown, Request request);

    /** Records a step that an earlier attempt has made. */
    void recordStep(String name, Object shown, SdkAnswer answer);

    /** A call that is no step, and is expected to succeed. */
    <T> T fetch(Request request, Class<T> type);

    /** The same, for a call whose answer says nothing. */
    default void send(String operation, Object arguments) {
        var _ = fetch(Request.general(operation, arguments), JsonNode.class);
    }

    /** A text as it may be stored. */
    String mask(String text);

    List<AgentTool> tools();

    /** Runs tests in the sandbox, as a step. */
    AttemptResult test(Program program);

    void log(String line);
}
