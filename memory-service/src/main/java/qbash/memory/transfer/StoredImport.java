package qbash.memory.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.Generated;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderKey;
import qbash.memory.storage.Page;

/** An import as its owner sees it. Workers change the row through {@link ImportRepository}'s statements, under a lease. */
@Entity
@Table(name = "import")
class StoredImport {
    @Id
    UUID id;

    UUID organizationId;
    UUID folderId;
    UUID memberId;

    /** The name of the one that it syncs. */
    @Nullable
    String source;

    /** {@link ImportView.Request} as JSON. */
    String request;

    @Enumerated(EnumType.STRING)
    ImportView.Status status;

    /** {@link ImportProgress} as JSON. */
    String progress;

    /** By the database's clock, since it orders a folder's imports across replicas. */
    @Generated
    @SuppressWarnings("NullAway.Init")
    Instant createdAt;

    @Nullable
    Instant finishedAt;

    StoredImport() {}

    StoredImport(FolderKey folder, UUID memberId, ImportView.Request request) {
        this.id = UUID.randomUUID();
        this.organizationId = folder.organizationId();
        this.folderId = folder.folderId();
        this.memberId = memberId;
        this.source = request.source();
        this.request = Json.text(request);
        this.status = ImportView.Status.QUEUED;
        this.progress = "{}";
    }

    ImportView view(@Nullable Page<ImportChange> changes) {
        return new ImportView(
                id,
                source,
                status,
                Json.read(request.getBytes(UTF_8), ImportView.Request.class).dryRun(),
                Json.read(progress.getBytes(UTF_8), ImportProgress.class),
                changes == null ? null : changes.results(),
                changes == null ? null : changes.cursor(),
                createdAt,
                finishedAt);
    }
}
