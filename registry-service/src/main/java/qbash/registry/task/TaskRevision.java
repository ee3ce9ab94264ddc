package qbash.registry.task;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Immutable;
import qbash.registry.organization.Member;
import qbash.registry.storage.JsonColumn;

/** One save of a task. It never changes, and a run keeps the one it began with. */
@Entity
@Table(name = "task_revision")
@Immutable
public class TaskRevision {
    @Id
    private UUID id;

    UUID organizationId;
    UUID taskId;
    private int number;
    UUID authorId;
    private String script;

    @Convert(converter = DefinitionColumn.class)
    @ColumnTransformer(write = "?::json")
    private TaskDefinition definition;

    Instant createdAt;

    protected TaskRevision() {}

    TaskRevision(UUID taskId, int number, Member author, String script, TaskDefinition definition) {
        this.id = UUID.randomUUID();
        this.organizationId = author.organizationId();
        this.taskId = taskId;
        this.number = number;
        this.authorId = author.personId();
        this.script = script;
        this.definition = definition;
        this.createdAt = Instant.now();
    }

    public UUID id() {
        return id;
    }

    int number() {
        return number;
    }

    public String script() {
        return script;
    }

    public TaskDefinition definition() {
        return definition;
    }

    @Converter
    public static class DefinitionColumn extends JsonColumn<TaskDefinition> {
        public DefinitionColumn() {
            super(new TypeReference<>() {});
        }
    }
}
