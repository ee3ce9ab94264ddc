package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import qbash.common.error.QbashException;
import qbash.common.run.RunView;

/** What came of a call that got past the gate. Each edge presents it in its own form. */
public sealed interface Outcome {
    /** A tool result, to be passed on as it is. */
    record Result(JsonNode result) implements Outcome {}

    /**
     * A run, ended or not, whose output is wanted from some offset.
     *
     * @param started whether this call started it
     */
    record Run(RunView run, int outputOffset, boolean started) implements Outcome {}

    /** A preview's write, which was not sent. */
    record Blocked() implements Outcome {}

    /** The call failed. That is an answer for the caller to act on, not a fault of the transport. */
    record Failure(QbashException reason) implements Outcome {}
}
