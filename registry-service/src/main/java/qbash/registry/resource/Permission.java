package qbash.registry.resource;

/** What someone wants to do with a resource. */
public enum Permission {
    /** Connect to a server, run a task, read a folder, call an account, refer to a secret. */
    USE,
    /** Change it, or write to a folder. */
    EDIT
}
