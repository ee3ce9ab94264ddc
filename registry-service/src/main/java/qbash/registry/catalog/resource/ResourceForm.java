package qbash.registry.catalog.resource;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.ValidationContext;

/** The keys that are particular to one kind of resource, in a manifest and in the API alike. */
public interface ResourceForm<R extends Resource> {
    ResourceKind kind();

    R create(Member owner);

    /** Faults go to {@code validation}, and undo the whole edit. */
    default void define(R resource, Draft draft, Edit edit, ValidationContext validation) {}

    /** Changes that are saved but not in effect, on top of which those that are {@code given} are to be made. */
    default ObjectNode unpublishedChanges(R resource, ObjectNode given, Edit edit) {
        return Json.object();
    }

    /** The reverse of {@link #define}. It never holds a credential. */
    default ObjectNode describe(R resource, DelegatorNames delegators) {
        return Json.object();
    }

    /** As {@link #describe}, with whatever else it takes to come out the same in another organization. */
    default ObjectNode export(R resource, DelegatorNames delegators) {
        return describe(resource, delegators);
    }

    /** What anyone who may use it is told. */
    default ObjectNode summarize(R resource) {
        return Json.object();
    }

    /** How it is doing, for those who may see its definition. */
    default ObjectNode inspect(R resource, MemberDirectory directory) {
        return Json.object();
    }

    /** Called before it is pruned. It has to stop working, and to lose nothing. */
    default void prune(R resource, Edit edit, ValidationContext validation) {}

    /** The reverse of {@link #prune}. */
    default void restore(R resource, Edit edit, ValidationContext validation) {}

    /** Called before it is deleted for good. */
    default void release(R resource, Edit edit, ValidationContext validation) {}

    /** Gives the handle of a delegator whom a description is to name. */
    @FunctionalInterface
    interface DelegatorNames {
        DelegatorNames UNNAMED = _ -> null;

        @Nullable
        String name(UUID delegatorId);
    }
}
