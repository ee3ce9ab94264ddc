package qbash.registry.run;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Converter;
import java.util.List;
import java.util.UUID;
import qbash.registry.storage.JsonColumn;
import qbash.registry.task.Binding;

/** What a run may touch because it was passed as an input. */
public record Grants(List<Binding> bindings, List<UUID> fileIds) {
    static final Grants NONE = new Grants(List.of(), List.of());

    @Converter
    public static class Column extends JsonColumn<Grants> {
        public Column() {
            super(new TypeReference<>() {});
        }
    }
}
