package qbash.common.credential;

/** How a caller proved who they are. */
public enum Authentication {
    SERVER_TOKEN,
    PLATFORM_KEY,
    OAUTH,
    /** A running task, by its attempt's token. */
    RUN
}
