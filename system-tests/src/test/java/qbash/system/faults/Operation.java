package qbash.system.faults;

/**
 * What one client did, and what it was told.
 *
 * @param id what it writes, wherever it writes
 * @param runId if it was given one
 * @param detail the last that it heard
 */
record Operation(Kind kind, String id, Outcome outcome, String runId, String detail) {
    enum Kind {
        CONNECTOR_WRITE,
        MEMORY_WRITE,
        /** It writes to the upstream and to a document. */
        WRITING_RUN,
        /** The same, of a task whose author allows retries. */
        RETRYING_RUN,
        READING_RUN,
        /** It makes five writes to the upstream, each in a {@code qbash.once}, and sleeps between two of them. */
        RESUMING_RUN,
        /** It makes a token, uses it, revokes it, and then tries to write with it at each gateway. */
        REVOCATION;

        boolean isRun() {
            return this == WRITING_RUN || this == RETRYING_RUN || this == READING_RUN || this == RESUMING_RUN;
        }
    }

    enum Outcome {
        DONE,
        /** It was told of a failure, and not that anything might have happened. */
        REFUSED,
        /** It was told so, or got no answer. */
        UNKNOWN,
        /** It got an answer that no fault excuses. */
        WRONG
    }
}
