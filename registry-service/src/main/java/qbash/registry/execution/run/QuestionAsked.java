package qbash.registry.execution.run;

/** Observed inside the transaction that stores an agent's question for whoever started this run. */
public record QuestionAsked(Run root) {}
