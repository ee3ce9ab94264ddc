package qbash.registry.tools.management;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.json.Json;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.folder.Folder;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;
import qbash.registry.tools.dispatch.TruncatedList;
import qbash.registry.tools.dispatch.WordFilter;

/** Listing and making memory folders. What is in them is the memory service's. */
@Singleton
class FolderTools implements ToolHandlerGroup {
    record Search(Optional<String> query) {}

    record NewFolder(String name, @Nullable String description) {}

    record Entry(UUID folderId, String name, String description, boolean canWrite, boolean searchableByAi) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final CatalogService catalog;

    FolderTools(MemberRepository members, ResourceRepository resources, CatalogService catalog) {
        this.members = members;
        this.resources = resources;
        this.catalog = catalog;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of("list_memory_folders", Search.class, this::list),
                BuiltInTool.of("memories_create_folder", NewFolder.class, this::create)
                        .shownAt("/memory/{folder_id}"));
    }

    @Transactional
    TruncatedList<Entry> list(BuiltInCall call, Search arguments) {
        Member member = members.require(call.caller());
        return TruncatedList.of(
                resources
                        .usable(ResourceKind.FOLDER, member, "")
                        .filter(folder -> WordFilter.matches(arguments.query(), folder.name(), folder.description())),
                folder -> new Entry(
                        folder.id(),
                        folder.name(),
                        folder.description(),
                        folder.allows(member, Permission.EDIT),
                        ((Folder) folder).isSearchableByAi()),
                "Find others with a query.");
    }

    private Entry create(BuiltInCall call, NewFolder arguments) {
        ObjectNode folder = catalog.create(call.caller(), ResourceKind.FOLDER, Json.object(arguments), false);
        return new Entry(
                UUID.fromString(folder.path("id").asText()),
                arguments.name(),
                requireNonNullElse(arguments.description(), ""),
                true,
                false);
    }
}
