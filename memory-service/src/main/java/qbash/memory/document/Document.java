package qbash.memory.document;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;

@Entity
@Table(name = "document")
class Document {
    @Id
    UUID id;

    UUID organizationId;
    UUID folderId;
    String name;
    String content;
    String metadata;
    int version;
    Instant updatedAt;

    Document() {}
}
