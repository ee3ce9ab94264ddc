package qbash.registry.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;

/**
 * Which of a source's operations an editor chose, and what to call them.
 *
 * @param tools {@code "all"}, {@code "read"}, {@code "write"}, or a list of operation names
 */
public record ToolChoice(@Nullable String prefix, JsonNode tools, Map<String, Rewording> overrides) {

    public record Rewording(@Nullable String name, @Nullable String description) {}

    List<String> listedNames() {
        return tools.valueStream().map(JsonNode::asText).toList();
    }

    List<Operation> select(List<Operation> offered) {
        Predicate<Operation> chosen = switch (tools.asText()) {
            case "all" -> _ -> true;
            case "read" -> operation -> !operation.writes();
            case "write" -> Operation::writes;
            default -> {
                Set<String> names = Set.copyOf(listedNames());
                yield operation -> names.contains(operation.name());
            }
        };
        return offered.stream().filter(chosen).toList();
    }

    String wantedName(String operation) {
        String name = override(operation).map(Rewording::name).orElse(operation);
        return prefix == null ? name : prefix + "_" + name;
    }

    Optional<Rewording> override(String operation) {
        return Optional.ofNullable(overrides.get(operation));
    }
}
