package qbash.registry.catalog.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.Results;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.ApiDescription;
import qbash.registry.shared.api.Paging;

/** What the API does with one resource at a time. */
@Singleton
public class CatalogService {
    /** One resource as a request names it, and the version that its sender last saw. */
    public record Locator(
            ResourceKind kind, String reference, @Nullable Long expectedVersion) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final DefinitionService definitions;
    private final Editor editor;
    private final ResourceViews views;
    private final SlugSuggester slugs;

    CatalogService(
            MemberRepository members,
            ResourceRepository resources,
            DefinitionService definitions,
            Editor editor,
            ResourceViews views,
            SlugSuggester slugs) {
        this.members = members;
        this.resources = resources;
        this.definitions = definitions;
        this.editor = editor;
        this.views = views;
        this.slugs = slugs;
    }

    @Transactional
    public Results<ObjectNode> list(Caller caller, ResourceKind kind, Paging paging) {
        MemberDirectory directory = members.directory(caller);
        List<Resource> read = resources
                .usable(kind, directory.reader(), paging.after(String.class).orElse(""))
                .limit(paging.toRead())
                .toList();
        return paging.page(read, Resource::key, resource -> views.summary(resource, directory));
    }

    @Transactional
    public ObjectNode get(Caller caller, ResourceKind kind, String reference) {
        MemberDirectory directory = members.directory(caller);
        return views.detail(resources.require(kind, directory.reader(), reference, Permission.USE), directory);
    }

    public ObjectNode create(Caller caller, ResourceKind kind, ObjectNode given, boolean dryRun) {
        kind.requireValid(given);
        return editor.edit(caller, dryRun, edit -> {
            ObjectNode values = given.deepCopy();
            if (kind == ResourceKind.SERVER && !values.has("slug")) {
                values.put(
                        "slug", slugs.suggest(edit.editor(), values.path("name").asText()));
            }
            return saved(definitions.create(kind, Draft.whole(values), edit, edit.root()), edit);
        });
    }

    public ObjectNode change(Caller caller, Locator locator, ObjectNode given, EditOptions options) {
        return editor.edit(caller, options.isDryRun(), edit -> {
            options.applyTo(edit);
            Resource resource = find(locator, edit, locator.kind().toDefine());
            patch(resource, given, edit);
            return saved(resource, edit);
        });
    }

    public EditReport delete(Caller caller, Locator locator, boolean force, boolean dryRun) {
        return editor.report(
                caller,
                dryRun,
                edit -> definitions.delete(find(locator, edit, Permission.MANAGE), force, edit, edit.root()));
    }

    /** {@code given} has a value, and may say whose secret the sender takes it to be. */
    public void setSecret(Caller caller, String name, ObjectNode given) {
        ObjectNode whole = ResourceKind.SECRET.requireValid(given.deepCopy().put("name", name));
        editor.report(caller, false, edit -> {
            Resource secret = resources
                    .byKey(ResourceKind.SECRET, caller.organizationId(), name)
                    .orElse(null);
            if (secret == null) {
                definitions.create(ResourceKind.SECRET, Draft.whole(whole), edit, edit.root());
            } else if (!secret.allows(edit.editor(), Permission.MANAGE)) {
                throw new QbashException(
                        ErrorCode.FORBIDDEN, "The secret %s is someone else's. Choose another name.".formatted(name));
            } else if (given.has("owner")
                    ? !edit.directory()
                            .require(given.path("owner").asText())
                            .id()
                            .equals(secret.ownerId())
                    : secret.isPersonalToAnother(edit.directory())) {
                throw new QbashException(
                        ErrorCode.ALREADY_EXISTS,
                        "The secret %s belongs to %s, who could read the value. Name them as its owner if you mean that."
                                .formatted(name, secret.describeOwner(edit.directory())));
            } else {
                patch(secret, given, edit);
            }
        });
    }

    /** Changes the keys that are given. A null removes its key. The editor has the permission that the kind asks for. */
    public void patch(Resource resource, ObjectNode given, Edit edit) {
        ObjectNode merged = views.changed(resource, given, edit);
        merged.properties()
                .removeIf(entry -> entry.getValue().isNull()
                        && ApiDescription.hasKey(resource.kind().toString(), entry.getKey()));
        definitions.update(resource, Draft.partial(resource.kind().requireValid(merged), given), edit, edit.root());
    }

    public Resource find(Locator locator, Edit edit, Permission wanted) {
        Resource resource = resources.require(locator.kind(), edit.editor(), locator.reference(), wanted);
        if (locator.expectedVersion() != null && locator.expectedVersion() != resource.version()) {
            throw new QbashException(
                    ErrorCode.STALE_VERSION,
                    "Nothing was changed: %s is now at version %d. Read it again."
                            .formatted(resource, resource.version()));
        }
        return resource;
    }

    public Function<EditReport, ObjectNode> saved(Resource resource, Edit edit) {
        return report -> views.detail(resource, edit.directory()).set("warnings", Json.tree(report.warnings()));
    }
}
