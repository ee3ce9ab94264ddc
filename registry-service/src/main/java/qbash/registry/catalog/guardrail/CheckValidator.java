package qbash.registry.catalog.guardrail;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.RuleExpression;
import qbash.contracts.json.Json;
import qbash.contracts.text.LinearPatterns;
import qbash.registry.shared.api.ValidationContext;

/** Finds what is wrong with a check, beyond what its schema says. */
final class CheckValidator {
    private static final Map<Check.Detect, List<String>> NEEDED_KEYS = Map.of(
            Check.Detect.PATTERN, List.of("pattern"),
            Check.Detect.WORDS, List.of("words"),
            Check.Detect.TOPICS, List.of("topics", "model"),
            Check.Detect.PROMPT_ATTACK, List.of("model"),
            Check.Detect.RULE, List.of("expression"),
            Check.Detect.TASK, List.of("task"));
    private static final Set<String> COMMON_KEYS = Set.of("detect", "on", "action", "timeout_seconds");

    private CheckValidator() {}

    static void check(Check check, ValidationContext validation) {
        ObjectNode given = Json.object(check);
        List<String> needed = NEEDED_KEYS.getOrDefault(check.detect(), List.of());
        needed.stream()
                .filter(key -> !given.has(key))
                .forEach(key -> validation.reject("a check that detects %s needs '%s'".formatted(check.detect(), key)));
        given.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !COMMON_KEYS.contains(key)
                        && !needed.contains(key)
                        && !(key.equals("kinds") && check.detect() == Check.Detect.PII))
                .forEach(key -> validation.at(key).reject("is not for a check that detects " + check.detect()));
        if (check.action() == Check.Action.ASK && !check.on().equals(List.of(Check.Stage.ARGUMENTS))) {
            validation.at("on").reject("a person can be asked only before a call is made, so give [arguments]");
        }
        if (check.action() == Check.Action.MASK && (check.model() != null || check.expression() != null)) {
            validation
                    .at("action")
                    .reject(
                            "a check that detects %s judges a value as a whole, so it cannot mask; give block, ask or log"
                                    .formatted(check.detect()));
        }
        compile(check.pattern(), LinearPatterns::compile, validation.at("pattern"));
        compile(check.expression(), RuleExpression::new, validation.at("expression"));
    }

    private static void compile(@Nullable String source, Function<String, ?> compiler, ValidationContext validation) {
        try {
            var _ = Optional.ofNullable(source).map(compiler);
        } catch (QbashException invalid) {
            validation.reject(invalid.getMessage());
        }
    }
}
