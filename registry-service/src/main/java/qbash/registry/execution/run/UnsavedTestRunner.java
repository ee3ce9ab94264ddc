package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.run.Program;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.contracts.text.StoredText;
import qbash.registry.identity.edit.ScriptTester;
import qbash.runtime.concurrent.Blocking;

/** Tests code that is being saved as runs that have no task. So they take their turn, and wake a runner if there is none. */
@ApplicationScoped
class UnsavedTestRunner implements ScriptTester {

    private static final Duration POLL = Duration.ofMillis(100);
    private static final int MAX_DETAIL_BYTES = 1_500;

    private final RunCreator creator;
    private final RunRepository runs;
    private final RunLifecycle lifecycle;
    private final RunReader reader;
    private final RunSettings settings;

    UnsavedTestRunner(
            RunCreator creator, RunRepository runs, RunLifecycle lifecycle, RunReader reader, RunSettings settings) {
        this.creator = creator;
        this.runs = runs;
        this.lifecycle = lifecycle;
        this.reader = reader;
        this.settings = settings;
    }

    @Override
    public <K> Map<K, Optional<String>> test(Caller caller, Map<K, Program> programs) {
        Map<K, UUID> started = new HashMap<>();
        QuarkusTransaction.requiringNew()
                .run(() -> programs.forEach((key, tests) ->
                        started.put(key, creator.unsavedTests(caller, tests).id())));
        List<UUID> ids = List.copyOf(started.values());
        Instant deadline = Instant.now().plus(settings.testWait());
        while (runs.finishedAmong(ids).size() < ids.size() && Instant.now().isBefore(deadline)) {
            Blocking.sleep(POLL);
        }
        Map<K, Optional<String>> failures = new HashMap<>();
        started.forEach((key, id) -> failures.put(key, failureOf(reader.view(caller, id, true))));
        return failures;
    }

    private Optional<String> failureOf(RunView run) {
        if (!run.status().isFinal()) {
            lifecycle.stop(run.executionId());
            return Optional.of("Its tests did not end within %d s. Run them by themselves, and then publish."
                    .formatted(settings.testWait().toSeconds()));
        }
        return Optional.ofNullable(run.error()).map(error -> error.message() + firstFailed(run.output()));
    }

    private static String firstFailed(@Nullable JsonText results) {
        return Stream.ofNullable(results)
                .flatMap(output -> output.read(JsonNode.class).path("tests").valueStream())
                .filter(test -> test.path("outcome").asText().matches("failed|error"))
                .findFirst()
                .map(test -> StoredText.clean(
                        " The first is %s:\n%s"
                                .formatted(
                                        test.path("name").asText(),
                                        test.path("message").asText()),
                        MAX_DETAIL_BYTES))
                .orElse("");
    }
}
