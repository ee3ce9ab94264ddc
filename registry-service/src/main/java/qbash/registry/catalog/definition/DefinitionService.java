package qbash.registry.catalog.definition;

import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import qbash.contracts.error.ErrorCode;
import qbash.registry.catalog.resource.DependencyService;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceDeleting;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;

/** Saves and deletes resources of every kind, for manifests and the API alike. Faults go to the validation context. */
@Singleton
public class DefinitionService {
    private final ResourceRepository resources;
    private final ResourceFormRegistry forms;
    private final SharingForm sharing;
    private final Event<ResourceDeleting> deleting;
    private final DependencyService dependencies;
    private final AttachmentForm attachments;

    DefinitionService(
            ResourceRepository resources,
            ResourceFormRegistry forms,
            SharingForm sharing,
            Event<ResourceDeleting> deleting,
            DependencyService dependencies,
            AttachmentForm attachments) {
        this.resources = resources;
        this.forms = forms;
        this.sharing = sharing;
        this.deleting = deleting;
        this.dependencies = dependencies;
        this.attachments = attachments;
    }

    public Resource create(ResourceKind kind, Draft draft, Edit edit, ValidationContext validation) {
        Resource resource = reserve(kind, draft.values().path(kind.keyName()).asText(), edit, validation);
        complete(resource, draft, edit, validation);
        return resource;
    }

    /** The first half of {@link #create}. From here on others can refer to it, as tasks that call each other must. */
    public Resource reserve(ResourceKind kind, String key, Edit edit, ValidationContext validation) {
        Resource resource = forms.of(kind).create(edit.editor());
        boolean free = claim(resource, key, validation);
        resource.identify(key, key, "");
        edit.noteCreated(resource);
        if (free) {
            resources.add(resource);
        }
        return resource;
    }

    public void complete(Resource reserved, Draft draft, Edit edit, ValidationContext validation) {
        define(reserved, reserved.key(), draft, edit, validation);
    }

    /** The editor has the permission that its kind asks for. */
    public void update(Resource resource, Draft draft, Edit edit, ValidationContext validation) {
        edit.touch(resource);
        String formerKey = resource.key();
        String key = draft.values().path(resource.kind().keyName()).asText(formerKey);
        boolean renamed =
                !key.equals(formerKey) && mayRename(resource, edit, validation) && claim(resource, key, validation);
        Map<String, Object> access = resource.sharing();
        define(resource, renamed ? key : formerKey, draft, edit, validation);
        if (!access.equals(resource.sharing())) {
            warnOfStoppedDelegations(resource, edit, validation);
        }
        if (renamed) {
            announceName(resource, formerKey, edit, validation);
        }
    }

    /** Sharing comes last, since it may take away the access that the rest needs. */
    private void define(Resource resource, String key, Draft draft, Edit edit, ValidationContext validation) {
        String name = draft.values().path("name").asText();
        validation.checkName(name);
        resources.identify(
                resource, key, name, draft.values().path("description").asText(""));
        forms.of(resource.kind()).define(resource, draft, edit, validation);
        attachments.define(resource, draft, edit, validation);
        sharing.define(resource, draft, edit, validation);
    }

    private boolean claim(Resource resource, String key, ValidationContext validation) {
        ResourceKind kind = resource.kind();
        boolean free = resources.isFree(kind, resource.organizationId(), key);
        if (!free) {
            validation
                    .at(kind.keyName())
                    .reject(
                            ErrorCode.ALREADY_EXISTS,
                            "another %s has the %s '%s'".formatted(kind, kind.keyName(), key));
        }
        return free
                && (kind != ResourceKind.SECRET
                        || resources.checkSecretName(resource.organizationId(), key, validation.at("name")));
    }

    private static boolean mayRename(Resource resource, Edit edit, ValidationContext validation) {
        if (resource.kind() == ResourceKind.SECRET) {
            validation.at("name").reject("a secret cannot be renamed; store its value under the new name");
            return false;
        }
        if (resource.kind() == ResourceKind.SERVER && !resource.allows(edit.editor(), Permission.MANAGE)) {
            validation.at("slug").forbid("only the server's owner or an administrator can change its address");
            return false;
        }
        return true;
    }

    private void announceName(Resource renamed, String formerKey, Edit edit, ValidationContext validation) {
        edit.noteRenamed(renamed.id());
        for (Resource pruned : dependencies.prunedDependentsOf(renamed)) {
            edit.noteWritten(pruned.id());
            pruned.follow(renamed, formerKey);
        }
        for (Resource dependent : dependencies.dependentsOf(renamed)) {
            edit.touch(dependent);
            dependent.follow(renamed, formerKey);
            if ((dependent.kind() == ResourceKind.TASK || dependent.kind() == ResourceKind.APP)
                    && renamed instanceof OperationSource) {
                validation
                        .at("name")
                        .warn("the script of %s may still call it '%s'"
                                .formatted(nameFor(edit.editor(), dependent, renamed), formerKey));
            }
        }
    }

    private void warnOfStoppedDelegations(Resource resource, Edit edit, ValidationContext validation) {
        for (Resource dependent : dependencies.dependentsOf(resource)) {
            if (!(resource instanceof OperationSource source)) {
                warnOfStoppedDelegations(dependent, edit, validation);
                continue;
            }
            dependent.delegations().stream()
                    .filter(delegation -> delegation.resourceId().equals(source.id()))
                    .filter(delegation -> edit.directory()
                            .member(delegation.delegatorId())
                            .filter(delegator -> source.allowsAll(delegator, dependent.delegatedOperations(source)))
                            .isEmpty())
                    .forEach(delegation ->
                            validation.warn("%s uses %s with the access of %s, who no longer has all of it"
                                    .formatted(
                                            nameFor(edit.editor(), dependent, source),
                                            source,
                                            edit.directory().handle(delegation.delegatorId()))));
        }
    }

    private static String nameFor(Member reader, Resource dependent, Resource used) {
        boolean visible = dependent.allows(reader, Permission.USE) || used.allows(reader, Permission.MANAGE);
        return visible ? dependent.toString() : "someone else's " + dependent.kind();
    }

    /** The editor manages it, and all that uses it is pruned in the same edit. */
    public void prune(Resource resource, Edit edit, ValidationContext validation) {
        deleting.fire(new ResourceDeleting(resource, validation));
        forms.of(resource.kind()).prune(resource, edit, validation);
        edit.noteDeleted(resource);
        edit.notePruned(resource.id());
        resource.prune();
    }

    /** Returns false if another resource has the key. */
    public boolean restore(Resource pruned, String key, Edit edit, ValidationContext validation) {
        if (!resources.isFree(pruned.kind(), pruned.organizationId(), key)) {
            validation.reject(
                    ErrorCode.ALREADY_EXISTS,
                    "%s cannot be restored while another %s has the %s '%s'; give it another with `qbash pruned restore --as`"
                            .formatted(pruned, pruned.kind(), pruned.kind().keyName(), key));
            return false;
        }
        String formerKey = pruned.key();
        edit.noteRestored(pruned);
        resources.restore(pruned, key);
        forms.of(pruned.kind()).restore(pruned, edit, validation);
        if (!key.equals(formerKey)) {
            announceName(pruned, formerKey, edit, validation);
        }
        return true;
    }

    /** The editor manages it. With {@code force}, whatever uses it goes on without it. */
    public void delete(Resource resource, boolean force, Edit edit, ValidationContext validation) {
        List<Resource> dependents = dependencies.dependentsOf(resource);
        boolean detachable = resource.kind() != ResourceKind.SECRET;
        if (!dependents.isEmpty() && !(force && detachable)) {
            String users = dependents.stream().map(Resource::toString).collect(Collectors.joining(", "));
            validation.reject(
                    ErrorCode.IN_USE,
                    "%s is used by %s; take it out there first%s"
                            .formatted(resource, users, detachable ? ", or delete it with force=true" : ""));
            return;
        }
        List<Resource> prunedDependents = dependencies.prunedDependentsOf(resource);
        if (!prunedDependents.isEmpty() && !detachable) {
            // Once restored, an account would send the secret of whoever had taken this name.
            validation.reject(
                    ErrorCode.IN_USE,
                    "%s is used by %s, which is pruned and can be restored; delete that for good first"
                            .formatted(resource, prunedDependents.getFirst()));
            return;
        }
        deleting.fire(new ResourceDeleting(resource, validation));
        for (Resource pruned : prunedDependents) {
            edit.noteWritten(pruned.id());
            pruned.forget(resource, edit.editor());
        }
        forms.of(resource.kind()).release(resource, edit, validation);
        for (Resource dependent : dependents) {
            edit.touch(dependent);
            dependent.forget(resource, edit.editor());
        }
        edit.noteDeleted(resource);
        resources.remove(resource);
    }
}
