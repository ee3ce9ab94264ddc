package qbash.registry.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.common.json.Json;
import qbash.common.operation.Operation;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Place;

/**
 * Which of a source's operations an editor chose, and what to call them.
 *
 * @param tools {@code "all"}, {@code "read"}, {@code "write"}, or a list of operation names
 */
public record ToolChoice(@Nullable String prefix, JsonNode tools, Map<String, Rewording> overrides) {

    static final JsonNode ALL = TextNode.valueOf("all");

    /** Some clients cut instructions and descriptions here. */
    private static final int SAFE_TEXT_LENGTH = 2_000;

    private static final int OPERATIONS_IN_A_HINT = 30;

    public record Rewording(@Nullable String name, @Nullable String description) {}

    private List<String> listedNames() {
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

    String wantedName(String operation, ServerType type) {
        String name = override(operation).map(Rewording::name).orElse(type.toolName(operation));
        return prefix == null ? name : prefix + "_" + name;
    }

    Optional<Rewording> override(String operation) {
        return Optional.ofNullable(overrides.get(operation));
    }

    /** The operations that it names. */
    Set<String> mentioned() {
        return Stream.concat(listedNames().stream(), overrides.keySet().stream())
                .collect(Collectors.toSet());
    }

    /** The tool's name stays what it was. */
    ToolChoice withOperationRenamed(String from, String to, ServerType type) {
        String name = override(from).map(Rewording::name).orElse(type.toolName(from));
        return new ToolChoice(
                prefix,
                listedNames().contains(from) ? Json.tree(List.of(to)) : tools,
                Map.of(to, renaming(from, name)));
    }

    Rewording renaming(String operation, String name) {
        return new Rewording(
                name, override(operation).map(Rewording::description).orElse(null));
    }

    /** An operation that was named before and has gone since is no fault of this editor's. */
    void check(OperationSource source, Set<String> namedBefore, Place place) {
        Set<String> offered =
                source.operations().stream().map(Operation::name).collect(Collectors.toCollection(TreeSet::new));
        BiConsumer<String, Place> checkName = (name, at) -> {
            if (offered.contains(name)) {
                return;
            }
            if (offered.isEmpty() || namedBefore.contains(name)) {
                at.warn("'%s' is not known to offer '%s' now, so that is not served".formatted(source.name(), name));
            } else {
                String some = offered.stream().limit(OPERATIONS_IN_A_HINT).collect(Collectors.joining(", "));
                at.reject("'%s' has no operation '%s'; it offers %s".formatted(source.name(), name, some));
            }
        };
        place.each("tools", listedNames(), checkName);
        overrides.forEach((name, rewording) -> {
            checkName.accept(name, place.at("overrides").at(name));
            warnIfLong(
                    requireNonNullElse(rewording.description(), ""),
                    place.at("overrides").at(name).at("description"));
        });
    }

    static void warnIfLong(String text, Place place) {
        if (text.length() > SAFE_TEXT_LENGTH) {
            place.warn(
                    "some clients read only the first %d characters of this; put what matters first, and the rest in the guide"
                            .formatted(SAFE_TEXT_LENGTH));
        }
    }
}
