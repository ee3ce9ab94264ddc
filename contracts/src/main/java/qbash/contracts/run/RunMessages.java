package qbash.contracts.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.guardrail.Guarding;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.RunMode;
import qbash.contracts.operation.Source;
import qbash.contracts.service.Caller;

/** What the gateway and the registry say to each other about runs. */
public final class RunMessages {
    /** The Redis channel on which the registry publishes the id of each run that ends. */
    public static final String FINISHED_CHANNEL = "qbash:runs:finished";

    private RunMessages() {}

    /**
     * The gateway picks the id, so that it can listen for the end before the run exists.
     *
     * @param consent if a token for one server asks, all that the run and those under it may do as their caller
     */
    public record Start(
            UUID runId,
            CallContext context,
            UUID taskId,
            @Nullable Integer revision,
            JsonNode inputs,
            RunMode mode,
            @Nullable RunTrigger trigger,
            @Nullable Set<String> consent,
            @Nullable Guarding guarding) {
        public Caller caller() {
            return context.caller();
        }
    }

    /** A call of {@code run_code}. Its context has the server, and the token that the snippet acts by. */
    public record StartSnippet(
            UUID runId,
            CallContext context,
            String code,
            @Nullable Guarding guarding) {}

    /**
     * The id of the run for an idempotency key. It is always the same, so the run's primary key is what keeps a repeat out.
     *
     * @param starterId the trigger, or else the person
     */
    public static UUID runIdFor(UUID taskId, UUID starterId, RunMode mode, String key) {
        return UUID.nameUUIDFromBytes(Tokens.hash("%s %s %s %s".formatted(taskId, starterId, mode, key))
                .getBytes(UTF_8));
    }

    /** An attempt is about to act as its starter at an account. */
    public record PersonalUse(Attempt attempt, Source account, boolean writes) {}

    /** A write that an attempt is about to make. Only a preview's comes with its arguments. */
    public record Write(
            Attempt attempt,
            int step,
            String name,
            @Nullable JsonText arguments) {}

    /** A write that is not refused is either on record, or a preview's and not to be sent. */
    public record WriteDecision(boolean blocked) {}

    public record RunIds(List<UUID> ids) {}

    /** What an agent's model has said so far, of the reply that it is writing. */
    public record PartialReply(UUID runId, String text) {}
}
