package qbash.contracts.error;

/** Every error the platform reports. The lower-case names are public and never change. */
public enum ErrorCode {
    INVALID_REQUEST(400, Category.USER),
    UNAUTHENTICATED(401, Category.USER),
    FORBIDDEN(403, Category.USER),
    INSUFFICIENT_SCOPE(403, Category.USER),
    WRONG_SERVER(403, Category.USER),
    PASSWORDS_OFF(403, Category.USER),
    NOT_FOUND(404, Category.USER),
    UNKNOWN_TOOL(404, Category.USER),
    METHOD_NOT_ALLOWED(405, Category.USER),
    ALREADY_EXISTS(409, Category.USER),
    IN_USE(409, Category.USER),
    STALE_VERSION(409, Category.USER),
    IDEMPOTENCY_KEY_REUSED(409, Category.USER),
    UNREADABLE_FILE(422, Category.USER),
    INVALID_ARGUMENTS(422, Category.USER),
    INVALID_GUIDE_TOKEN(422, Category.USER),
    INVALID_MANIFEST(422, Category.USER),
    WRITE_REFUSED(403, Category.USER),
    SECRET_NOT_SET(409, Category.USER),
    ADDRESS_REFUSED(403, Category.USER),
    TASK_FAILED(422, Category.USER),
    /** The change was saved, as a draft revision. */
    TESTS_FAILED(422, Category.USER),
    RUN_STOPPED(409, Category.USER),
    DEPENDENCIES_FAILED(422, Category.USER),
    NOT_CONNECTED(409, Category.USER),
    NOT_APPROVED(403, Category.USER),
    BLOCKED_BY_GUARDRAIL(403, Category.USER),
    ALREADY_DECIDED(409, Category.USER),
    CALL_CANCELLED(409, Category.USER),

    NOT_SEARCHABLE(409, Category.USER),
    UPSTREAM_FAILED(502, Category.EXTERNAL),
    MODEL_UNAVAILABLE(502, Category.EXTERNAL),
    OUTCOME_UNKNOWN(502, Category.EXTERNAL),

    TOO_LARGE(413, Category.RESOURCES),
    LIMIT_EXCEEDED(422, Category.RESOURCES),
    RATE_LIMITED(429, Category.RESOURCES),
    QUEUE_FULL(429, Category.RESOURCES),
    /** The caller has too much in progress at once. The request was not carried out. */
    TOO_MUCH_IN_PROGRESS(429, Category.RESOURCES),
    UNAVAILABLE(503, Category.RESOURCES),
    /** A service was sent a request and did not answer it, so it may have carried it out. */
    REPLY_LOST(503, Category.RESOURCES),

    SERVICE_KEY_REFUSED(403, Category.INTERNAL),
    LEASE_LOST(409, Category.INTERNAL),
    RUNNER_LOST(500, Category.INTERNAL),
    SANDBOX_UNAVAILABLE(500, Category.INTERNAL),
    INTERNAL(500, Category.INTERNAL);

    /** Whose problem it is: the caller's, an outside service's, a limit's or ours. */
    public enum Category {
        USER,
        EXTERNAL,
        RESOURCES,
        INTERNAL
    }

    private final int status;
    private final Category category;

    ErrorCode(int status, Category category) {
        this.status = status;
        this.category = category;
    }

    public int status() {
        return status;
    }

    public Category category() {
        return category;
    }

    /** Whether the request was turned away before anything was done, for a cause that soon passes. */
    public boolean isSafeToRetry() {
        return this == UNAVAILABLE || this == TOO_MUCH_IN_PROGRESS;
    }

    /** Whether a read may work if it is tried again shortly. */
    public boolean isTemporary() {
        return isOutage() || isSafeToRetry();
    }

    /** Whether a part of the platform is down, so that trying later may work. */
    public boolean isOutage() {
        return status == 503;
    }
}
