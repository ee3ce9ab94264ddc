package qbash.memory.folder;

import java.util.UUID;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.Language;

/** What this service knows of a folder. {@code documents} and {@code words} count what is in its word index. */
public record Folder(UUID id, UUID organizationId, boolean searchable, int documents, long words, String languageName) {
    public static final int FEW_PASSAGES = 5_000;

    public FolderKey key() {
        return new FolderKey(organizationId, id);
    }

    public Language language() {
        return Language.valueOf(languageName);
    }

    /** Whether it has too many passages to compare a query with them all. A long one has some 200 words. */
    public boolean isLarge() {
        return Math.max(documents, words / 100) > FEW_PASSAGES;
    }
}
