package qbash.registry.execution.conversation;

import jakarta.persistence.Basic;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.annotations.DynamicUpdate;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.service.Caller;
import qbash.contracts.text.StoredText;

/** One person's conversation with one agent. */
@Entity
@Table(name = "conversation")
@DynamicUpdate
class Conversation {
    private static final int MAX_TITLE_BYTES = 120;

    @Id
    UUID id;

    UUID organizationId;
    UUID taskId;
    UUID personId;
    String title;

    /** What its model is told of the turns that have ended, as JSON. */
    @Basic(fetch = FetchType.LAZY)
    String messages = "[]";

    Instant updatedAt;

    Conversation() {}

    Conversation(UUID id, Caller owner, UUID taskId, String firstMessage) {
        this.id = id;
        this.organizationId = owner.organizationId();
        this.personId = owner.personId();
        this.taskId = taskId;
        this.title = StoredText.clean(firstMessage.strip().lines().findFirst().orElse(""), MAX_TITLE_BYTES);
        this.updatedAt = Instant.now();
    }

    Caller owner() {
        return new Caller(organizationId, personId);
    }

    List<Chat.Message> history() {
        return List.of(new JsonText(messages).read(Chat.Message[].class));
    }

    /** Its model is to know of a turn that failed, since that may have written. */
    void noteFailedTurn(String message) {
        messages = Json.text(Stream.concat(
                        history().stream(),
                        Stream.of(
                                Chat.Message.of(Chat.Role.USER, message.isBlank() ? "Begin." : message),
                                Chat.Message.of(
                                        Chat.Role.ASSISTANT,
                                        "(This turn ended before I could answer. Any calls that I made in it may have taken effect.)")))
                .toList());
    }
}
