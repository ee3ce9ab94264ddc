package qbash.contracts.model;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt does with a model. With no prompt, no agent and no build, that is for its script to say.
 *
 * @param fileInputs the inputs that are files
 * @param build whether it is a turn of the builder
 */
public record ModelPlan(
        @Nullable UUID modelId,
        @Nullable Prompt prompt,
        @Nullable Agent agent,
        List<String> fileInputs,
        boolean build) {

    public static final ModelPlan NONE = new ModelPlan(null, null, null, List.of(), false);

    public boolean runsScript() {
        return prompt == null && agent == null && !build;
    }

    /** Whether a later attempt can go on where an earlier one stopped. */
    public boolean resumes() {
        return runsScript() || (agent != null && agent.plan() != null);
    }
}
