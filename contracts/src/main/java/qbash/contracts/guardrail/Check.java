package qbash.contracts.guardrail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a guardrail looks for, and what it does about it.
 *
 * @param kinds of personal data. With none, it looks for all
 * @param model the account that judges it, and {@code task} the task that does. People give a name, and a stored check has the id
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Check(
        Detect detect,
        List<Stage> on,
        Action action,
        List<PersonalDataFinder.Kind> kinds,
        @Nullable String pattern,
        List<String> words,
        List<String> topics,
        @Nullable String expression,
        @Nullable String model,
        @Nullable String task,
        @Nullable Integer timeoutSeconds) {
    private static final int DEFAULT_TIMEOUT_SECONDS = 20;

    public enum Detect {
        PII,
        SECRETS,
        PATTERN,
        WORDS,
        TOPICS,
        PROMPT_ATTACK,
        RULE,
        TASK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Stage {
        ARGUMENTS,
        RESULT,
        MODEL_INPUT,
        MODEL_OUTPUT
    }

    public enum Action {
        BLOCK,
        MASK,
        ASK,
        LOG
    }

    public Check {
        action = requireNonNullElse(action, Action.BLOCK);
        if (on.isEmpty()) {
            on = detect == Detect.RULE || action == Action.ASK ? List.of(Stage.ARGUMENTS) : List.of(Stage.values());
        }
    }

    /** The model or the task that decides it, if one does. */
    public Optional<String> judge() {
        return Optional.ofNullable(detect == Detect.TASK ? task : model);
    }

    public Check judgedBy(String judge) {
        return new Check(
                detect,
                on,
                action,
                kinds,
                pattern,
                words,
                topics,
                expression,
                detect == Detect.TASK ? null : judge,
                detect == Detect.TASK ? judge : null,
                timeoutSeconds);
    }

    /** Whether the guardrail's owner can come to see what it checks. */
    public boolean showsValues() {
        return action == Action.ASK || judge().isPresent();
    }

    public Duration timeout() {
        return Duration.ofSeconds(requireNonNullElse(timeoutSeconds, DEFAULT_TIMEOUT_SECONDS));
    }

    /** Nothing if it judges a value as a whole, and so cannot say where its findings are. */
    public Optional<Finder> finder() {
        return Optional.ofNullable(
                switch (detect) {
                    case PII -> new PersonalDataFinder(kinds);
                    case SECRETS -> new CredentialFinder();
                    case PATTERN -> new PatternFinder(requireNonNull(pattern), timeout());
                    case WORDS -> new WordFinder(words);
                    case TOPICS, PROMPT_ATTACK, RULE, TASK -> null;
                });
    }
}
