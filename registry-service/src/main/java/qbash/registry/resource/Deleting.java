package qbash.registry.resource;

/** The event that a resource is about to go. Whatever uses it and is no resource itself objects at the place. */
public record Deleting(Resource resource, Place place) {}
