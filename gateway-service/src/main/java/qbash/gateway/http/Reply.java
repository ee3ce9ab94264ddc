package qbash.gateway.http;

import io.vertx.core.buffer.Buffer;
import qbash.common.json.Json;

/** A successful HTTP reply. */
public record Reply(int status, Buffer json) {
    /** Says that an {@link EventStream} carries the reply, and there is nothing more to send. */
    public static final Reply STREAMED = empty(0);

    public static Reply json(int status, Object body) {
        return new Reply(status, Buffer.buffer(Json.bytes(body)));
    }

    public static Reply empty(int status) {
        return new Reply(status, Buffer.buffer());
    }
}
