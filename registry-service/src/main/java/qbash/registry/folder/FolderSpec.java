package qbash.registry.folder;

import org.jspecify.annotations.Nullable;

/** A folder as its author writes it. */
public record FolderSpec(String name, @Nullable String description, boolean searchableByAi) {}
