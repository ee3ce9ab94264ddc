package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.Program;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.JsonColumn;

/** One save of a task. It never changes, and a run keeps the one it began with. */
@Entity
@Table(name = "task_revision")
@Immutable
public class TaskRevision {
    record Content(String script, @Nullable String tests, TaskDefinition definition) {

        /** All that its tests can tell apart. */
        List<Object> code() {
            TaskOptions options = definition.options();
            return List.of(
                    script,
                    Optional.ofNullable(tests),
                    options.modules(),
                    Optional.ofNullable(options.entrypoint()),
                    definition.packages(),
                    definition.setup().env(),
                    Optional.ofNullable(options.memoryMb()));
        }

        /** Tests get no secret and no network. */
        Program program(RunMode mode, JsonText inputs) {
            String wanted = mode == RunMode.TEST ? tests : null;
            Program.Setup setup = definition.setup();
            List<String> own = definition.packages().isEmpty()
                    ? ScriptHeader.dependenciesOf(script, setup.modules())
                    : definition.packages();
            return new Program(
                    script,
                    wanted,
                    wanted == null
                            ? own
                            : Stream.concat(own.stream(), ScriptHeader.read(wanted).dependencies().stream())
                                    .toList(),
                    wanted == null
                            ? setup
                            : new Program.Setup(
                                    setup.entrypoint(),
                                    setup.modules(),
                                    setup.env(),
                                    List.of(),
                                    setup.memoryMb(),
                                    false),
                    inputs,
                    mode == RunMode.PREVIEW);
        }
    }

    @Id
    private UUID id;

    UUID organizationId;
    private UUID taskId;
    private int number;
    UUID authorId;
    private String script;
    private @Nullable String tests;

    @Convert(converter = DefinitionColumn.class)
    @ColumnTransformer(write = "?::json")
    private TaskDefinition definition;

    Instant createdAt;

    protected TaskRevision() {}

    TaskRevision(UUID taskId, int number, Member author, Content content) {
        this.id = UUID.randomUUID();
        this.organizationId = author.organizationId();
        this.taskId = taskId;
        this.number = number;
        this.authorId = author.personId();
        this.script = content.script();
        this.tests = content.tests();
        this.definition = content.definition();
        this.createdAt = Instant.now();
    }

    public UUID id() {
        return id;
    }

    public UUID taskId() {
        return taskId;
    }

    public int number() {
        return number;
    }

    UUID author() {
        return authorId;
    }

    public String script() {
        return script;
    }

    public @Nullable String tests() {
        return tests;
    }

    public TaskDefinition definition() {
        return definition;
    }

    /** In characters, with its tests and its modules. */
    public int length() {
        return script.length()
                + requireNonNullElse(tests, "").length()
                + definition.options().modules().values().stream()
                        .mapToInt(String::length)
                        .sum();
    }

    Content content() {
        return new Content(script, tests, definition);
    }

    public Program program(RunMode mode, JsonText inputs) {
        return content().program(mode, inputs);
    }

    @Converter
    public static class DefinitionColumn extends JsonColumn<TaskDefinition> {
        public DefinitionColumn() {
            super(new TypeReference<>() {});
        }
    }
}
