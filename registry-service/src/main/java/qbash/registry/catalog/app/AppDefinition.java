package qbash.registry.catalog.app;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import qbash.registry.catalog.task.Binding;

/**
 * All that a revision fixes about an app, besides its page.
 *
 * @param design the name of a built-in design system, or the id of a team's own
 * @param toolIds those of its tasks that a server offers to models too
 */
public record AppDefinition(
        String design, Map<String, Sharing> collections, List<Binding> bindings, List<UUID> toolIds) {
    /** Whom a collection's records are for. */
    public enum Sharing {
        SHARED,
        PRIVATE
    }

    AppDefinition boundTo(List<Binding> rebound) {
        return new AppDefinition(design, collections, rebound, toolIds);
    }
}
