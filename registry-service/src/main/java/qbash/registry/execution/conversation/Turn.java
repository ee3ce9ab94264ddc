package qbash.registry.execution.conversation;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.persistence.Basic;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import qbash.contracts.file.FileReference;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Agent;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunStatus;
import qbash.contracts.text.StoredText;
import qbash.registry.execution.run.Run;
import qbash.registry.shared.storage.JsonColumn;

/** One message to an agent, and what came of it. It outlasts its run. */
@Entity
@Table(name = "conversation_turn")
@DynamicUpdate
class Turn {
    private static final int MAX_TEXT_BYTES = 200_000;

    @Id
    UUID runId;

    UUID conversationId;
    String message;

    @Convert(converter = FilesColumn.class)
    @ColumnTransformer(write = "?::json")
    List<FileReference> attachments;

    Instant createdAt;

    @ColumnTransformer(write = "?::json")
    @Nullable
    String plan;

    /** The conversation's messages once this turn succeeds. */
    @Basic(fetch = FetchType.LAZY)
    @Nullable
    String messages;

    /** Null while it goes on. The reply is then what the model has written so far. */
    @Enumerated(EnumType.STRING)
    @Nullable
    RunStatus status;

    @Nullable
    String reply;

    @Nullable
    String error;

    @Convert(converter = FilesColumn.class)
    @ColumnTransformer(write = "?::json")
    List<FileReference> files = List.of();

    Turn() {}

    Turn(UUID runId, UUID conversationId, JsonNode inputs) {
        this.runId = runId;
        this.conversationId = conversationId;
        this.message = StoredText.clean(Agent.messageIn(inputs), MAX_TEXT_BYTES);
        this.attachments = Agent.attachmentsIn(inputs);
        this.createdAt = Instant.now();
    }

    void end(Run run, @Nullable JsonText output, List<FileReference> ofRun) {
        status = run.status();
        reply = output == null ? null : StoredText.clean(output.display(), MAX_TEXT_BYTES);
        error = run.error().map(RunError::message).orElse(null);
        files = ofRun.stream().filter(file -> !attachments.contains(file)).toList();
        messages = null;
    }

    @Converter
    public static class FilesColumn extends JsonColumn<List<FileReference>> {
        public FilesColumn() {
            super(new TypeReference<>() {});
        }
    }
}
