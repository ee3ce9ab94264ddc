package qbash.gateway.call;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.function.Supplier;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.run.RunView;
import qbash.runtime.budget.LargeJson;
import qbash.runtime.transport.OpenRequest;

/** What came of a call that passed its access check. Each edge presents it in its own form. */
public sealed interface Outcome {
    /** A tool result, to be passed on as it is. */
    record Result(JsonNode result) implements Outcome {}

    /**
     * A run, ended or not, whose output is wanted from some offset.
     *
     * @param started whether this call started it
     */
    record Run(RunView run, int outputOffset, boolean started) implements Outcome {}

    /**
     * A connector call that has an execution id.
     *
     * @param started whether this call started it, in which case it has not ended
     */
    record Deferred(CallExecution execution, boolean started) implements Outcome {}

    /** An upstream's JSON-RPC error that is for the client to act on, as it is. */
    record Rejected(JsonNode error) implements Outcome {}

    /** A run's question, which its caller has yet to answer. */
    record Unanswered() implements Outcome {}

    /** A host's answer, whose body is still to come. {@code answer} is an {@code SdkAnswer}, encoded as a header. */
    record Streamed(String answer, OpenRequest source) implements Outcome {}

    /** The same, once guardrails have checked its whole body. */
    record Buffered(String answer, Buffer body) implements Outcome {}

    /** A preview's write, which was not sent. */
    record Blocked() implements Outcome {}

    /** The call failed. That is an answer for the caller to act on, not a fault of the transport. */
    record Failure(QbashException reason) implements Outcome {}

    /** Does work whose time grows with the outcome's size, off the event loop if that is large. */
    default <T> Future<T> process(Supplier<T> work) {
        return LargeJson.process(
                switch (this) {
                    case Result(JsonNode result) -> result;
                    case Failure _, Streamed _, Buffered _ -> Json.object();
                    default -> this;
                },
                work);
    }

    /** For the call of a task. It throws if that failed. */
    default RunView requireRun() {
        return ((Run) orThrow()).run();
    }

    /** For a call that is answered at once. It throws if that failed. */
    default JsonNode requireResult() {
        return ((Result) orThrow()).result();
    }

    /** For a call that has ended without a run. */
    default CallExecution.Answer asAnswer() {
        return switch (this) {
            case Failure(QbashException reason) -> CallExecution.Answer.of(reason);
            case Rejected(JsonNode error) -> new CallExecution.Answer(null, error, null);
            default -> CallExecution.Answer.of(requireResult());
        };
    }

    private Outcome orThrow() {
        if (this instanceof Failure(QbashException reason)) {
            throw reason;
        }
        return this;
    }

    /** For the call that started it. */
    static Outcome of(CallExecution execution) {
        CallExecution.Answer answer = execution.answer();
        if (answer == null) {
            return new Deferred(execution, true);
        }
        if (answer.problem() != null) {
            return new Failure(answer.problem().toException());
        }
        return answer.error() != null ? new Rejected(answer.error()) : new Result(requireNonNull(answer.result()));
    }
}
