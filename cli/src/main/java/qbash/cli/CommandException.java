package qbash.cli;

/** Ends a command with a message for the person who ran it. */
public final class CommandException extends RuntimeException {
    public CommandException(String message) {
        super(message);
    }
}
