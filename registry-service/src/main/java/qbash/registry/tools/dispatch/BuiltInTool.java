package qbash.registry.tools.dispatch;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.json.Json;

/**
 * Answers one built-in tool.
 *
 * @param arguments the record that they are read as. The gateway has checked them against the tool's schema
 */
public record BuiltInTool<A>(String name, Class<A> arguments, BiFunction<BuiltInCall, A, BuiltInResult> handler) {
    /** For a tool that takes no arguments. */
    public record None() {}

    /** For a tool whose result is a value, as JSON. */
    public static <A> BuiltInTool<A> of(String name, Class<A> arguments, BiFunction<BuiltInCall, A, ?> handler) {
        return new BuiltInTool<>(name, arguments, handler.andThen(BuiltInResult::of));
    }

    /** For a tool that has nothing to say but that it is done. */
    public static <A> BuiltInTool<A> action(String name, Class<A> arguments, BiConsumer<BuiltInCall, A> handler) {
        return of(name, arguments, (call, given) -> {
            handler.accept(call, given);
            return Map.of("done", true);
        });
    }

    /** For a tool that changes something. The page is as {@link BuiltInResult} has it. */
    public BuiltInTool<A> shownAt(String page) {
        return new BuiltInTool<>(name, arguments, handler.andThen(result -> result.shownAt(page)));
    }

    public BuiltInResult call(BuiltInCall call) {
        ObjectNode given = Json.object().setAll((ObjectNode) call.invocation().arguments());
        // Models send an empty text for an argument that they mean to leave out.
        for (RecordComponent argument : requireNonNullElse(arguments.getRecordComponents(), new RecordComponent[0])) {
            String key = PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(argument.getName());
            if (argument.getType() == Optional.class
                    && given.path(key).isTextual()
                    && given.get(key).asText().isBlank()) {
                given.remove(key);
            }
        }
        return handler.apply(call, Json.convert(given, arguments));
    }
}
