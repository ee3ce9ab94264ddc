package qbash.registry.identity.edit;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an edit did to one resource or member. {@code changed} has the keys of its definition that an update altered, and a dry run has the {@code diff} of a task. */
public record Change(
        String kind,
        String name,
        UUID id,
        Action action,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> changed,
        @Nullable String diff) {

    public Change(String kind, String name, UUID id, Action action, List<String> changed) {
        this(kind, name, id, action, changed, null);
    }

    Change with(@Nullable String unifiedDiff) {
        return new Change(kind, name, id, action, changed, unifiedDiff);
    }

    public enum Action {
        CREATED,
        UPDATED,
        UNCHANGED,
        DELETED,
        RESTORED
    }

    /** From the states before and after. A thing that did not exist has an empty one. */
    public static Change between(
            String kind, String name, UUID id, Map<String, Object> before, Map<String, Object> after) {
        if (before.isEmpty() || after.isEmpty()) {
            return new Change(kind, name, id, after.isEmpty() ? Action.DELETED : Action.CREATED, List.of());
        }
        List<String> changed = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                .sorted()
                .toList();
        return new Change(kind, name, id, changed.isEmpty() ? Action.UNCHANGED : Action.UPDATED, changed);
    }
}
