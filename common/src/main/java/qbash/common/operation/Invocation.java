package qbash.common.operation;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import qbash.common.internal.Caller;

/** A call that has passed the pipeline, on its way to the service that owns its source. */
public record Invocation(
        Caller caller,
        Admission.@Nullable Running running,
        Source source,
        String operation,
        boolean writes,
        JsonNode arguments) {}
