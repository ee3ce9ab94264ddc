package qbash.token.mcp;

/** An exchange that gave no result. Its kind says whether the upstream may have acted all the same. */
public final class UpstreamFailure extends RuntimeException {
    enum Kind {
        /** The upstream turned the request down. */
        REFUSED,
        /** It turned the request down as it would for a session that it no longer knows. */
        SESSION_GONE,
        /** The connection closed before the answer. */
        BROKEN,
        /** The answer was late, too large, unreadable or a server error. */
        UNANSWERED
    }

    private final Kind kind;

    UpstreamFailure(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    static boolean is(Throwable failure, Kind kind) {
        return failure instanceof UpstreamFailure upstream && upstream.kind == kind;
    }

    public boolean mayHaveActed() {
        return kind == Kind.BROKEN || kind == Kind.UNANSWERED;
    }
}
