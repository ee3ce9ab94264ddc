package qbash.registry.resource;

/** A resource after a save, and what the save did. */
public record Saved<R extends Resource>(R resource, Action action) {
    public enum Action {
        CREATED,
        UPDATED,
        UNCHANGED
    }
}
