package qbash.registry.definition;

import static java.util.Objects.requireNonNull;

import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import qbash.registry.resource.Form;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;

/** The {@link Form} of each kind of resource. */
@Singleton
class Forms {
    private final Map<ResourceKind, Form<?>> byKind = new EnumMap<>(ResourceKind.class);

    Forms(@All List<Form<?>> forms) {
        forms.forEach(form -> byKind.put(form.kind(), form));
    }

    /** To be used only on resources of that kind. */
    @SuppressWarnings("unchecked")
    Form<Resource> of(ResourceKind kind) {
        return (Form<Resource>) requireNonNull(byKind.get(kind));
    }
}
