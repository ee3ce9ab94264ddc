package qbash.system.deployment;

/** One more instance of a service, from the same jar or image. */
public interface Replica extends AutoCloseable {
    /** Of a gateway. */
    String publicUrl();

    String internalUrl();

    String log();

    boolean isAlive();

    void signal(String name);

    /** For a process that it started, by the id that the process knows itself by. */
    void signalChild(long pid, String name);

    /** Waits for it to end, and gives its exit status. */
    int finish();

    @Override
    default void close() {
        if (isAlive()) {
            signal("TERM");
        }
        finish();
    }
}
