package qbash.common.operation;

import com.fasterxml.jackson.databind.JsonNode;
import qbash.common.internal.Caller;

/** A call that has passed the pipeline, on its way to the service that owns its source. */
public record Invocation(Caller caller, Source source, String operation, boolean writes, JsonNode arguments) {}
