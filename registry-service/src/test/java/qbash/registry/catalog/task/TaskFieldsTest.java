package qbash.registry.catalog.task;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.registry.identity.edit.Change;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ApiDescription;

/** A key that the schema takes and the code forgets would be saved without being reported, audited or exported. */
class TaskFieldsTest {
    private static final List<String> ONLY_IN_MANIFESTS =
            List.of("renamed_from", "script_file", "tests_file", "module_files");
    private static final List<String> OF_EVERY_RESOURCE =
            List.of("name", "description", "owner", "access", "project", "shares", "guardrails");

    /** With every key that can be left out. */
    private static final String STORED = """
   {"inputs": [], "bindings": [], "hosts": ["a.example"], "timeout_seconds": 30, "read_only": true, "retries": 2,
    "retry_delay_seconds": 5, "concurrency": 3, "data_logging": "full", "model_id": "00000000-0000-0000-0000-000000000001",
    "env": {"A": {"spec": {"value": "a"}}}, "packages": ["a==1"],
    "prompt": {"template": "t"}, "agent": {"instructions": "i"}}
   """;

    private final TaskDefinition definition = new JsonText(STORED).read(TaskDefinition.class);

    @Test
    void aStoredDefinitionHasItsOptionsAmongItsOtherKeys() {
        assertThat(definition.options())
                .extracting(
                        TaskOptions::timeoutSeconds,
                        TaskOptions::retries,
                        TaskOptions::retryDelaySeconds,
                        TaskOptions::concurrency)
                .containsExactly(30, 2, 5, 3);
        assertThat(Json.object(definition).path("retry_delay_seconds").asInt()).isEqualTo(5);
    }

    @Test
    void everyKeyOfTheSchemaIsComparedByASave() {
        Member author = new Member(UUID.randomUUID(), UUID.randomUUID(), Member.Role.MEMBER, Set.of(), 1);
        Task task = new Task(author);
        task.publish(author, new TaskRevision.Content("", "", definition));

        task.guardWith(List.of(UUID.randomUUID()));
        Set<String> compared = new HashSet<>(task.state().keySet());
        compared.addAll(TaskOptions.keys());
        compared.addAll(ONLY_IN_MANIFESTS);
        assertThat(compared).containsExactlyInAnyOrderElementsOf(ApiDescription.keysOf("task"));
    }

    @Test
    void everyKeyOfTheSchemaIsReadAndDescribed() {
        Stream<String> own = Stream.of(TaskSpec.class.getRecordComponents())
                .map(RecordComponent::getName)
                .filter(name -> !name.equals("options"))
                .map(PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE::translate);

        assertThat(Stream.concat(
                        own,
                        Stream.of(TaskOptions.keys(), ONLY_IN_MANIFESTS, OF_EVERY_RESOURCE)
                                .flatMap(List::stream)))
                .containsExactlyInAnyOrderElementsOf(ApiDescription.keysOf("task"));
    }

    @Test
    void aKeyThatIsTakenAwayCountsAsChanged() {
        ObjectNode unlimited = Json.object(definition).without("concurrency");

        assertThat(Change.between(
                                "task",
                                "t",
                                UUID.randomUUID(),
                                definition.byKey(),
                                Json.convert(unlimited, TaskDefinition.class).byKey())
                        .changed())
                .containsExactly("concurrency");
    }

    @Test
    void aSpecIsWrittenAsItWasRead() {
        String written = """
    {"status":"draft","read_only":false,"inputs":[],\
    "uses":{"folders":["F"],"accounts":[{"name":"A","each_caller":true}],"tasks":["t"],"hosts":["a.example"]},\
    "timeout_seconds":30,"retries":0,"retry_delay_seconds":10,"data_logging":"full","triggers":[],"on_failure":[],"script":""}""";

        assertThat(Json.text(new JsonText(written).read(TaskSpec.class))).isEqualTo(written);
    }
}
