package qbash.registry.manifest;

import java.util.List;
import java.util.UUID;
import qbash.common.error.Violation;
import qbash.registry.resource.Resources;
import qbash.registry.resource.Saved;

/** What applying a manifest did. A server is named by its slug. */
public record ApplyReport(List<Change> changes, List<Violation> warnings) {
    public record Change(String kind, String name, UUID id, Saved.Action action) {
        static Change of(Saved<?> saved, String name) {
            return new Change(
                    Resources.word(saved.resource().getClass()),
                    name,
                    saved.resource().id(),
                    saved.action());
        }

        /** For an account whose connection, which the registry does not hold, turned out to differ. */
        Change withNewConnection() {
            return action == Saved.Action.UNCHANGED ? new Change(kind, name, id, Saved.Action.UPDATED) : this;
        }
    }
}
