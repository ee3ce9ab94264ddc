package qbash.registry.catalog.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.shared.api.ValidationContext;

/** The key with which a task or a server lists its guardrails. */
@Singleton
class AttachmentForm {
    private static final String KEY = "guardrails";

    private final ResourceRepository resources;

    AttachmentForm(ResourceRepository resources) {
        this.resources = resources;
    }

    void define(Resource resource, Draft draft, Edit edit, ValidationContext validation) {
        List<String> names =
                draft.values().path(KEY).valueStream().map(JsonNode::asText).toList();
        List<UUID> wanted = new ArrayList<>();
        validation.each(
                KEY,
                names,
                (name, at) -> resources
                        .refer(ResourceKind.GUARDRAIL, name, resource, edit.editor(), at)
                        .ifPresent(guardrail -> wanted.add(guardrail.id())));
        boolean savesDraft =
                edit.publishing() == Publishing.DRAFT && resource instanceof OperationSource task && task.isActive();
        if (!savesDraft) {
            resource.guardWith(List.copyOf(wanted));
        } else if (!wanted.equals(resource.guardrailIds())) {
            validation
                    .at(KEY)
                    .warn("is no part of a draft revision, so it stays as it is until you save it without one");
        }
    }

    ObjectNode describe(Resource resource) {
        ObjectNode definition = Json.object();
        resource.guardrailIds()
                .forEach(id -> definition
                        .withArrayProperty(KEY)
                        .add(resources.findById(id).name()));
        return definition;
    }
}
