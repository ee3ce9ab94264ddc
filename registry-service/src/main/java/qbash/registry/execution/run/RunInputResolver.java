package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.model.Agent;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Bytes;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.file.FileService;
import qbash.registry.catalog.file.StoredFile;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskInput;

/** Turns inputs that fit their schema into what the script gets, and what the run may touch because of them. */
@Singleton
class RunInputResolver {
    /** {@code sent} are files that came by their content, to be stored once the run exists. */
    record Resolved(ObjectNode values, RunGrants grants, Map<StoredFile, byte[]> sent) {}

    private final ResourceRepository resources;
    private final FileService files;

    RunInputResolver(ResourceRepository resources, FileService files) {
        this.resources = resources;
        this.files = files;
    }

    Resolved resolve(TaskDefinition task, JsonNode given, InputAuthorizer authorizer, Caller starter, UUID rootId) {
        Resolved resolved =
                new Resolved(Json.object(), new RunGrants(new ArrayList<>(), new ArrayList<>()), new HashMap<>());
        for (TaskInput input : task.inputs()) {
            JsonNode value = given.has(input.name()) ? given.get(input.name()) : input.defaultValue();
            if (value == null) {
                continue;
            }
            if (input.type() == TaskInput.Type.FILE) {
                value = Json.tree(file(input, value, authorizer, starter, rootId, resolved)
                        .reference());
            } else if (input.lends().isPresent()) {
                value = TextNode.valueOf(bindingsFor(input, value.asText(), authorizer, resolved));
            }
            resolved.values()
                    .set(
                            input.name(),
                            input.normalize(value)
                                    .orElseThrow(() -> invalid(input, "must be " + input.expectedForm())));
        }
        if (task.takesAsAgent(Agent.ATTACHMENTS)) {
            for (JsonNode attached : given.path(Agent.ATTACHMENTS)) {
                StoredFile file = file(TaskDefinition.ATTACHMENT, attached, authorizer, starter, rootId, resolved);
                resolved.grants().fileIds().add(file.id());
                resolved.values().withArrayProperty(Agent.ATTACHMENTS).add(Json.tree(file.reference()));
            }
        }
        return resolved;
    }

    private String bindingsFor(TaskInput input, String reference, InputAuthorizer authorizer, Resolved resolved) {
        ResourceKind kind = input.lends().orElseThrow();
        List<Binding> lent = authorizer.bindingsFor(input.name(), kind, reference);
        if (lent.isEmpty()) {
            throw invalid(
                    input, "there is no %s '%s' that you can use".formatted(kind, StoredText.clean(reference, 200)));
        }
        resolved.grants().bindings().addAll(lent);
        return resources.findById(lent.getFirst().resourceId()).name();
    }

    private StoredFile file(
            TaskInput input,
            JsonNode value,
            InputAuthorizer authorizer,
            Caller starter,
            UUID rootId,
            Resolved resolved) {
        if (Stream.of("file_id", "text", "base64").filter(value::has).count() != 1
                || !(value.has("file_id") || value.has("name"))) {
            throw invalid(input, "give either a 'file_id', or a 'name' with 'text' or 'base64'");
        }
        if (value.has("file_id")) {
            StoredFile file = files.find(
                            starter.organizationId(), value.path("file_id").asText())
                    .filter(authorizer::mayPass)
                    .orElseThrow(() -> invalid(input, "there is no file with this id that you can pass"));
            resolved.grants().fileIds().add(file.id());
            return file;
        }
        byte[] content = Bytes.in(value);
        StoredFile file = StoredFile.begin(
                        starter,
                        rootId,
                        value.path("name").asText(),
                        value.path("media_type").textValue())
                .sized(content.length);
        resolved.sent().put(file, content);
        return file;
    }

    void store(Resolved resolved, boolean fromParent) {
        resolved.sent().forEach((file, content) -> files.storeWhole(file.asIntermediate(fromParent), content));
    }

    static QbashException invalid(List<Violation> faults) {
        return new QbashException(
                ErrorCode.INVALID_ARGUMENTS, "The inputs are not valid: %s.".formatted(Violation.join(faults)), faults);
    }

    private static QbashException invalid(TaskInput input, String detail) {
        return invalid(List.of(new Violation("/" + input.name(), detail)));
    }
}
