package qbash.registry.catalog.folder;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Converter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.FolderSource;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.shared.storage.JsonColumn;

/** One of a folder's sources, with the account whose credential it takes. */
record StoredSource(FolderSource spec, @Nullable Delegation account) {
    @Converter
    public static class ListColumn extends JsonColumn<List<StoredSource>> {
        public ListColumn() {
            super(new TypeReference<>() {});
        }
    }
}
