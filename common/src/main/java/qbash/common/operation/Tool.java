package qbash.common.operation;

/** An operation as one package serves it: under a name and a description of the package's choosing. */
public record Tool(String name, Source source, Operation operation) {}
