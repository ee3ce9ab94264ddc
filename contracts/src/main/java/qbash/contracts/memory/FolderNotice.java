package qbash.contracts.memory;

import static java.util.Objects.requireNonNullElse;

/** The registry's word on a folder, as of a {@code version} of its organization. */
public record FolderNotice(FolderKey folder, long version, boolean deleted, boolean searchable, Language language) {
    public FolderNotice {
        language = requireNonNullElse(language, Language.ENGLISH);
    }
}
