package qbash.registry.tools.builder;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.service.Caller;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.task.Task;
import qbash.registry.execution.run.Run;
import qbash.registry.shared.storage.JsonColumn;

/** One person's conversation with the builder about one task or one app. Each turn of it is a run. */
@Entity
@Table(name = "build_session")
@DynamicUpdate
public class BuildSession {
    /** The first request stays, as it may hold the spec. Of the rest, this many are kept. */
    private static final int RECENT_MESSAGES = 20;

    @Id
    UUID id;

    UUID organizationId;
    UUID personId;

    /** Null until a turn has saved it. */
    @Nullable
    UUID taskId;

    UUID modelId;

    /** Only if it is about an app. */
    @Convert(converter = AppBuild.Column.class)
    @ColumnTransformer(write = "?::json")
    @Nullable
    AppBuild app;

    /** What the person wants a new task or app called. */
    @Nullable
    String name;

    /** Tests that the person gave, until a turn has saved them. */
    @Nullable
    String suppliedTests;

    /** What the person and the builder have said, without the builder's work in between. */
    @Convert(converter = HistoryColumn.class)
    @ColumnTransformer(write = "?::json")
    List<Chat.Message> history = List.of();

    /** The keys that the builder has written and no turn has saved yet, as JSON. */
    private String changes = "{}";

    /** Whether the task is a draft only because its build failed. */
    boolean drafted;

    /** Whether the person wants a draft revision, and will publish it themselves. */
    boolean savesDraft;

    UUID runId;

    /** The task's version when the turn began. */
    long taskVersion;

    /** The turn's conversation so far, as the runner last saved it. */
    @Nullable
    String progress;

    @Convert(converter = TurnOutcome.Column.class)
    @ColumnTransformer(write = "?::json")
    @Nullable
    TurnOutcome outcome;

    /** Whether the person's client has been given the outcome. */
    boolean outcomeTold;

    Instant beganAt;

    protected BuildSession() {}

    BuildSession(Caller caller, UUID modelId, UUID runId) {
        this.id = UUID.randomUUID();
        this.organizationId = caller.organizationId();
        this.personId = caller.personId();
        this.modelId = modelId;
        this.runId = runId;
        this.beganAt = Instant.now();
    }

    Caller owner() {
        return new Caller(organizationId, personId);
    }

    AppBuild appBuild() {
        return requireNonNull(app);
    }

    ObjectNode changes() {
        return new JsonText(changes).read(ObjectNode.class);
    }

    void keep(ObjectNode written) {
        changes = Json.text(written);
    }

    /** Work that was never saved does not get to undo what someone has done to the task since. */
    void begin(Run turn, String request, @Nullable Task task) {
        if (task != null && task.version() != taskVersion) {
            keep(Json.object());
            suppliedTests = null;
        }
        outcomeTold = false;
        runId = turn.id();
        modelId = turn.grants().bindings().getFirst().resourceId();
        taskId = task == null ? null : task.id();
        taskVersion = task == null ? 0 : task.version();
        progress = null;
        outcome = null;
        beganAt = Instant.now();
        say(Chat.Role.USER, request);
    }

    /** A turn ends once. Returns how it did. */
    TurnOutcome end(TurnOutcome how) {
        if (outcome == null) {
            outcome = how;
            progress = null;
            say(Chat.Role.ASSISTANT, how.message());
        }
        return outcome;
    }

    /** Some clients ask how a turn is going by repeating the call that began it. */
    boolean isRepeat(String request) {
        return !outcomeTold
                && history.reversed().stream()
                        .filter(message -> message.role() == Chat.Role.USER)
                        .limit(1)
                        .anyMatch(last -> last.content().endsWith(request));
    }

    private void say(Chat.Role role, String text) {
        List<Chat.Message> all = new ArrayList<>(history);
        all.add(Chat.Message.of(role, StoredText.clean(text)));
        if (all.size() > RECENT_MESSAGES + 1) {
            all.subList(1, 3).clear();
        }
        history = all;
    }

    @Converter
    public static class HistoryColumn extends JsonColumn<List<Chat.Message>> {
        public HistoryColumn() {
            super(new TypeReference<>() {});
        }
    }
}
