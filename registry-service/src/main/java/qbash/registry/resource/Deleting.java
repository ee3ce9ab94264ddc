package qbash.registry.resource;

/** The event that a resource is about to go. Whatever uses it and is no resource itself lets go of it, or objects at the place. */
public record Deleting(Resource resource, boolean force, Edit edit, Place place) {}
