package qbash.registry.tools.builder;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Converter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.registry.shared.storage.JsonColumn;

/**
 * How far a session about an app has come. Nothing is written before the plan is approved and the choices are made.
 *
 * @param appId missing until a turn has saved it
 * @param versions of the app and its tasks when the turn began
 * @param choices by the keys of {@link AppChoices}
 */
public record AppBuild(
        @Nullable UUID appId,
        Map<UUID, Long> versions,
        @Nullable Plan plan,
        boolean approved,
        Map<String, String> choices) {
    static final AppBuild NEW = new AppBuild(null, Map.of(), null, false, Map.of());

    public record Plan(String name, String summary, List<String> steps, List<PlannedTask> tasks) {
        public Plan {
            tasks = requireNonNullElse(tasks, List.of());
        }
    }

    public record PlannedTask(String name, String description) {}

    /** One that exists needs no plan and no choices. */
    static AppBuild of(UUID appId) {
        return new AppBuild(appId, Map.of(), null, true, Map.of());
    }

    AppBuild planned(@Nullable Plan proposed) {
        return new AppBuild(appId, versions, proposed, false, choices);
    }

    AppBuild approve() {
        return new AppBuild(appId, versions, plan, true, choices);
    }

    AppBuild choose(String key, String choice) {
        Map<String, String> all = new LinkedHashMap<>(choices);
        all.put(key, choice);
        return new AppBuild(appId, versions, plan, approved, all);
    }

    AppBuild startingFrom(Map<UUID, Long> present) {
        return new AppBuild(appId, present, plan, approved, choices);
    }

    @Converter
    public static class Column extends JsonColumn<AppBuild> {
        public Column() {
            super(new TypeReference<>() {});
        }
    }
}
