package qbash.gateway.http;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.text.Sizes;
import qbash.gateway.GatewaySettings;

/** Reads request bodies, up to the limit. */
@Singleton
public class Bodies {
    private final long maxBytes;

    Bodies(GatewaySettings settings) {
        this.maxBytes = settings.maxBodySize().asLongValue();
    }

    /** The request stays paused until this is called, so a caller can be refused before a byte is kept. */
    public Future<Buffer> read(HttpServerRequest request) {
        return read(request, maxBytes);
    }

    public Future<Buffer> read(HttpServerRequest request, long limit) {
        requireWithin(request, limit);
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        request.exceptionHandler(
                        _ -> whole.tryFail(new QbashException(ErrorCode.INVALID_REQUEST, "The request was cut short.")))
                .endHandler(_ -> whole.tryComplete(body))
                .handler(chunk -> {
                    if (request.bytesRead() > limit) {
                        whole.tryFail(tooLarge(limit));
                    } else {
                        body.appendBuffer(chunk);
                    }
                })
                .resume();
        // A stream may keep its request for days, and these handlers would keep the body with it.
        return whole.future()
                .onSuccess(_ -> request.handler(null).endHandler(null).exceptionHandler(null));
    }

    public byte[] withinLimit(Buffer body) {
        if (body.length() > maxBytes) {
            throw tooLarge(maxBytes);
        }
        return body.getBytes();
    }

    public static void requireWithin(HttpServerRequest request, long limit) {
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > limit) {
            throw tooLarge(limit);
        }
    }

    private static QbashException tooLarge(long limit) {
        return new QbashException(
                ErrorCode.TOO_LARGE, "The request's body is over the limit of %s.".formatted(Sizes.describe(limit)));
    }
}
