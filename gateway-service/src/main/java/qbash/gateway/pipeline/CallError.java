package qbash.gateway.pipeline;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunStatus;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.Outcome;
import qbash.gateway.schema.PortableSchema;

/** Why a call failed, in our own words. The message that its caller got may quote values, so none of that is used. */
record CallError(ErrorCode code, String sentence) {
    private static final int MAX_ARGUMENTS_NAMED = 10;

    static Optional<CallError> in(ActiveCall call, Outcome outcome) {
        return switch (outcome) {
            case Outcome.Failure(QbashException reason) -> Optional.of(of(call, reason));
            case Outcome.Blocked _, Outcome.Unanswered _, Outcome.Streamed _, Outcome.Buffered _ -> Optional.empty();
            case Outcome.Rejected _ ->
                Optional.of(new CallError(ErrorCode.UPSTREAM_FAILED, "The upstream answered with an error."));
            case Outcome.Deferred(CallExecution execution, boolean _) ->
                execution.answer() == null ? Optional.empty() : in(call, Outcome.of(execution));
            case Outcome.Run followed ->
                Optional.ofNullable(followed.run().error())
                        .map(error -> of(followed.run().status(), error));
            case Outcome.Result(JsonNode result) ->
                result.path("isError").asBoolean()
                        ? Optional.of(new CallError(ErrorCode.UPSTREAM_FAILED, "The tool answered with an error."))
                        : Optional.empty();
        };
    }

    private static CallError of(RunStatus status, RunError error) {
        String what =
                status == RunStatus.TIMEOUT ? "The run took longer than its time limit." : sentenceFor(error.code());
        return new CallError(
                error.code(),
                error.line() == null ? what : "%s See line %d of its script.".formatted(what, error.line()));
    }

    private static CallError of(ActiveCall call, QbashException reason) {
        String what = sentenceFor(reason.code());
        String which = reason.code() == ErrorCode.INVALID_ARGUMENTS ? argumentsAtFault(call, reason) : "";
        return new CallError(reason.code(), which.isEmpty() ? what : "%s Wrong or missing: %s.".formatted(what, which));
    }

    /** Only names that the tool declares: any other part of a pointer is the caller's text. */
    private static String argumentsAtFault(ActiveCall call, QbashException reason) {
        PortableSchema schema =
                call.toolset().tools().argumentCheck(call.tool()).schema();
        Stream<String> wrong = reason.violations().stream()
                .filter(violation -> violation.pointer().startsWith("/"))
                .map(violation -> JsonPointer.compile(violation.pointer()).getMatchingProperty())
                .map(schema::listedName)
                .filter(schema::declares);
        Stream<String> missing =
                schema.required().stream().filter(name -> !call.given().has(name));
        return Stream.concat(wrong, missing)
                .distinct()
                .limit(MAX_ARGUMENTS_NAMED)
                .map(CallRecorder::safeName)
                .collect(Collectors.joining(", "));
    }

    private static String sentenceFor(ErrorCode code) {
        return switch (code) {
            case UNKNOWN_TOOL -> "There is no such tool, or it is switched off.";
            case INVALID_GUIDE_TOKEN -> "The guide token was missing or out of date.";
            case INVALID_ARGUMENTS, INVALID_REQUEST -> "The arguments were not valid.";
            case RATE_LIMITED -> "The caller was over the rate limit.";
            case UNAUTHENTICATED, FORBIDDEN, WRONG_SERVER ->
                "The caller did not have access, or lost it during the call.";
            case NOT_FOUND -> "What the call asked for was not found.";
            case ALREADY_EXISTS -> "What the call would have made exists already.";
            case WRITE_REFUSED -> "A read-only task tried to write.";
            case SECRET_NOT_SET -> "The account needs a secret that is not set.";
            case ADDRESS_REFUSED -> "The account's address is not allowed.";
            case NOT_CONNECTED -> "The account is not connected.";
            case NOT_APPROVED -> "The call was not approved.";
            case BLOCKED_BY_GUARDRAIL -> "A guardrail blocked it.";
            case CALL_CANCELLED -> "The call was cancelled.";
            case STALE_VERSION -> "It had changed since the caller read it.";
            case MODEL_UNAVAILABLE -> "The model was unavailable.";
            case TASK_FAILED -> "The task failed.";
            case RUN_STOPPED -> "The run was stopped.";
            case OUTCOME_UNKNOWN, REPLY_LOST -> "The call was sent, and its outcome is unknown.";
            case UNAVAILABLE -> "A part of qbash was unavailable.";
            default ->
                switch (code.category()) {
                    case USER -> "The call was refused.";
                    case EXTERNAL -> "The upstream service failed.";
                    case RESOURCES -> "The call went over a limit.";
                    case INTERNAL -> "Something went wrong inside qbash.";
                };
        };
    }
}
