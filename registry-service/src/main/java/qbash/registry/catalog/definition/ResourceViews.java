package qbash.registry.catalog.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import qbash.contracts.json.Json;
import qbash.registry.catalog.resource.DependencyService;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.identity.edit.AuditDescriber;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Editable;
import qbash.registry.identity.organization.MemberDirectory;

/** Resources as people are shown them. None of these holds a credential. */
@Singleton
public class ResourceViews implements AuditDescriber {
    private final ResourceFormRegistry forms;
    private final DependencyService dependencies;
    private final AttachmentForm attachments;

    ResourceViews(ResourceFormRegistry forms, DependencyService dependencies, AttachmentForm attachments) {
        this.forms = forms;
        this.dependencies = dependencies;
        this.attachments = attachments;
    }

    /** What, saved again, leaves it as it is. */
    public ObjectNode definition(Resource resource, MemberDirectory directory, ResourceForm.DelegatorNames delegators) {
        return identity(resource)
                .<ObjectNode>setAll(forms.of(resource.kind()).describe(resource, delegators))
                .<ObjectNode>setAll(attachments.describe(resource))
                .setAll(SharingForm.describe(resource, directory));
    }

    /** Its definition as an edit that gives these keys would have it. A null stands for a key that is removed. */
    public ObjectNode changed(Resource resource, ObjectNode given, Edit edit) {
        return definition(resource, edit.directory(), ResourceForm.DelegatorNames.UNNAMED)
                .<ObjectNode>setAll(forms.of(resource.kind()).unpublishedChanges(resource, given, edit))
                .setAll(given);
    }

    /** What, saved in another organization, makes its like there. */
    public ObjectNode export(Resource resource, MemberDirectory directory, ResourceForm.DelegatorNames delegators) {
        return identity(resource)
                .<ObjectNode>setAll(forms.of(resource.kind()).export(resource, delegators))
                .<ObjectNode>setAll(attachments.describe(resource))
                .setAll(SharingForm.describe(resource, directory));
    }

    /** The definition, with a server's sources as the tools that they really serve. */
    @Override
    public ObjectNode describeForAudit(Editable subject, MemberDirectory directory) {
        Resource resource = (Resource) subject;
        ObjectNode definition = definition(resource, directory, directory::handle);
        JsonNode serving =
                forms.of(resource.kind()).inspect(resource, directory).get("serving");
        return serving == null ? definition : definition.set("sources", serving);
    }

    /** For anyone who may use it. */
    public ObjectNode summary(Resource resource, MemberDirectory directory) {
        String permission = resource.permissionOf(directory.reader())
                .map(held ->
                        held == Permission.MANAGE ? "full" : resource.kind().shareWord(held))
                .orElse("none");
        ObjectNode view = Json.object().put("id", resource.id().toString());
        view.setAll(identity(resource));
        view.setAll(forms.of(resource.kind()).summarize(resource));
        view.setAll(SharingForm.describe(resource, directory).<ObjectNode>without("shares"));
        return view.put("permission", permission)
                .put("version", resource.version())
                .put("created_at", resource.createdAt().toString())
                .put("updated_at", resource.updatedAt().toString());
    }

    /** As much as the directory's reader may know. */
    public ObjectNode detail(Resource resource, MemberDirectory directory) {
        ObjectNode view = summary(resource, directory);
        if (resource.allows(directory.reader(), resource.kind().toDefine())) {
            view.setAll(definition(resource, directory, directory::handle));
            view.setAll(forms.of(resource.kind()).inspect(resource, directory));
        }
        if (resource instanceof OperationSource source) {
            view.set("operations", Json.tree(source.operations()));
        }
        if (resource.allows(directory.reader(), Permission.MANAGE)) {
            view.set(
                    "used_by",
                    Json.tree(dependencies.dependentsOf(resource).stream()
                            .map(Resource::reference)
                            .toList()));
        }
        return view;
    }

    private static ObjectNode identity(Resource resource) {
        return Json.object()
                .put("name", resource.name())
                .put(resource.kind().keyName(), resource.key())
                .put("description", resource.description());
    }
}
