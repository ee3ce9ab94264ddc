package qbash.registry.catalog.folder;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import qbash.contracts.memory.FolderApi;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderNotice;
import qbash.contracts.memory.GraphKey;
import qbash.contracts.memory.Language;
import qbash.registry.catalog.resource.ResourceKind;

/** A change to a folder or a graph that the memory service is not yet known to have heard of. */
@Entity
@Table(name = "folder_notice")
class FolderNoticeRow {
    /** The folder's or the graph's. */
    @Id
    UUID id;

    UUID organizationId;
    long version;
    boolean deleted;
    boolean searchable;

    @Enumerated(EnumType.STRING)
    Language language;

    boolean graph;
    Instant notedAt;

    FolderNoticeRow() {}

    FolderNoticeRow(MemoryResource changed, boolean deleted, long version) {
        this.id = changed.id();
        this.organizationId = changed.organizationId();
        this.version = version;
        this.deleted = deleted;
        this.searchable = changed instanceof Folder folder && folder.searchableByAi;
        this.language = changed instanceof Folder folder ? folder.language() : Language.ENGLISH;
        this.graph = changed.kind() == ResourceKind.GRAPH;
        this.notedAt = Instant.now();
    }

    void sendTo(FolderApi memory) {
        if (graph) {
            memory.applyGraphNotice(new FolderApi.GraphNotice(new GraphKey(organizationId, id), deleted));
        } else {
            memory.applyNotice(
                    new FolderNotice(new FolderKey(organizationId, id), version, deleted, searchable, language));
        }
    }
}
