package qbash.gateway.http;

import io.vertx.core.buffer.Buffer;
import qbash.common.json.Json;

/** A successful HTTP reply. */
public record Reply(int status, Buffer json) {
    public static Reply json(int status, Object body) {
        return new Reply(status, Buffer.buffer(Json.bytes(body)));
    }

    public static Reply empty(int status) {
        return new Reply(status, Buffer.buffer());
    }
}
