package qbash.registry.execution.run;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.runs")
interface RunSettings {
    /** How long a runner may be silent before its runs are taken from it. */
    @WithDefault("30s")
    Duration leasePeriod();

    /** How many runs one organization may have queued. A member may have as many as there are places left, and so half at most. */
    @WithDefault("100000")
    int maxQueued();

    /** How many runs can lead to another, as children or through triggers. */
    @WithDefault("8")
    int maxDepth();

    /** How many of one run's descendants may go on at once. They take no slots, so this bounds a runner's processes. */
    @WithDefault("32")
    int maxChildren();

    /** How long an agent's question waits for its answer. */
    @WithDefault("24h")
    Duration questionLife();

    /** How long a save waits for its task's tests. If they have not ended by then, the change stays a draft. */
    @WithDefault("50s")
    Duration testWait();

    /** How long one turn of the builder may take. */
    @WithDefault("30m")
    Duration buildTimeout();

    /** How long a snippet of run_code may take, apart from its waits for a person. */
    @WithDefault("15m")
    Duration snippetTimeout();

    /** How long a finished run is kept, with its log, steps and files. */
    @WithDefault("30d")
    Duration retention();
}
