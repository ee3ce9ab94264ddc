package qbash.registry.run;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.json.Json;

/** A run's inputs and output, as JSON text. */
@Entity
@Table(name = "run_payload")
class RunPayload {
    @Id
    UUID runId;

    UUID organizationId;
    String inputs;

    @Nullable
    String output;

    RunPayload() {}

    RunPayload(Run run, JsonNode inputs) {
        this.runId = run.id();
        this.organizationId = run.starter().organizationId();
        this.inputs = Json.text(inputs);
    }
}
