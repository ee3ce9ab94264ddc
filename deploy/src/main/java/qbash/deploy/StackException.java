package qbash.deploy;

/** Something that stops the local stack from starting or stopping, said for the person at the terminal. */
public final class StackException extends RuntimeException {
    StackException(String message) {
        super(message);
    }
}
