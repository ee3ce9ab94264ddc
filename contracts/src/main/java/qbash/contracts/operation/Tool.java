package qbash.contracts.operation;

import org.jspecify.annotations.Nullable;

/** An operation as one package serves it: under a name and a description of the package's choosing. */
public record Tool(
        String name,
        Source source,
        Operation operation,
        Target target,
        @Nullable ForAgents forAgents) {
    /** How an agent may use one of its run's tools. Without this, it is not offered the tool. */
    public enum ForAgents {
        FREE,
        WITH_PERMISSION
    }

    public Tool(String name, Source source, Operation operation, Target target) {
        this(name, source, operation, target, null);
    }

    public Tool named(String other) {
        return new Tool(other, source, operation, target, forAgents);
    }

    public Tool offeredToAgents() {
        return new Tool(name, source, operation, target, ForAgents.FREE);
    }
}
