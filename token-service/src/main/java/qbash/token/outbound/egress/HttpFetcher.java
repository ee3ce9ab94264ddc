package qbash.token.outbound.egress;

import io.netty.handler.codec.compression.DecompressionException;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.Urls;

/** One request through the guard, and its whole response, unpacked, within a time and a size. It follows no redirect. */
@Singleton
public class HttpFetcher {
    @SuppressWarnings("ArrayRecordComponent") // a request is never compared
    public record Request(HttpMethod method, URI url, Map<String, String> headers, byte[] body) {
        public static Request get(URI url, Map<String, String> headers) {
            return new Request(HttpMethod.GET, url, headers, new byte[0]);
        }

        @Override
        public String toString() {
            return "a request to " + Urls.host(url);
        }
    }

    public record Response(int status, MultiMap headers, Buffer body) {}

    private final EgressClient egress;
    private final LargeResponseLimiter limiter;
    private final Vertx vertx;

    HttpFetcher(EgressClient egress, LargeResponseLimiter limiter, Vertx vertx) {
        this.egress = egress;
        this.limiter = limiter;
        this.vertx = vertx;
    }

    /** It fails with {@link ErrorCode#OUTCOME_UNKNOWN} once the request has gone out, and otherwise as {@link EgressClient#open} does. */
    public Future<Response> fetch(Request wanted, Duration timeout, long maxBytes) {
        return exchange(
                egress.open(wanted.method(), wanted.url()),
                wanted,
                timeout,
                maxBytes,
                Promise.promise().future(),
                _ -> {},
                Future::succeededFuture);
    }

    /** It hangs up if {@code cancelled} completes first. {@code process} may block, and the response counts as held until it returns. */
    public <T> Future<T> fetch(
            Request wanted, Duration timeout, long maxBytes, Future<?> cancelled, Function<Response, T> process) {
        return exchange(
                egress.open(wanted.method(), wanted.url()),
                wanted,
                timeout,
                maxBytes,
                cancelled,
                _ -> {},
                response -> limiter.process(response.body().length(), () -> process.apply(response)));
    }

    /** The same for an answer that may take minutes, on a connection that is kept alive while it is silent. {@code watcher} is shown each part as it comes. */
    public <T> Future<T> fetchSlow(
            Request wanted,
            Duration timeout,
            long maxBytes,
            Future<?> cancelled,
            Consumer<Buffer> watcher,
            Function<Response, T> process) {
        return exchange(
                egress.openStream(wanted.method(), wanted.url()),
                wanted,
                timeout,
                maxBytes,
                cancelled,
                watcher,
                response -> limiter.process(response.body().length(), () -> process.apply(response)));
    }

    private <T> Future<T> exchange(
            Future<HttpClientRequest> opened,
            Request wanted,
            Duration timeout,
            long maxBytes,
            Future<?> cancelled,
            Consumer<Buffer> watcher,
            Function<Response, Future<T>> process) {
        return opened.compose(request -> {
            Promise<Response> response = Promise.promise();
            Future<T> processed = response.future().compose(process);
            Consumer<String> giveUp = reason -> {
                if (response.tryFail(
                        new QbashException(ErrorCode.OUTCOME_UNKNOWN, Urls.host(wanted.url()) + " " + reason + "."))) {
                    request.reset();
                }
            };
            long deadline = vertx.setTimer(
                    Math.max(1, timeout.toMillis()),
                    _ -> giveUp.accept("did not answer within %s s".formatted(timeout.toMillis() / 1000.0)));
            cancelled.onComplete(_ -> giveUp.accept("was not waited for"));
            request.response()
                    .onFailure(_ -> giveUp.accept("hung up without an answer"))
                    .onSuccess(httpResponse -> {
                        LargeResponseLimiter.Meter meter = limiter.begin(httpResponse, response.future());
                        processed.onComplete(_ -> meter.release());
                        read(httpResponse, meter, maxBytes, watcher, response, giveUp);
                    });
            if (!response.future().isComplete()) {
                wanted.headers().forEach(request::putHeader);
                request.end(Buffer.buffer(wanted.body()));
            }
            response.future().onComplete(_ -> vertx.cancelTimer(deadline));
            return processed;
        });
    }

    /** For a request that only reads, a lost response leaves nothing in doubt. */
    public static QbashException explain(Throwable failure, boolean writes) {
        QbashException reason = QbashException.from(failure);
        if (reason.code() != ErrorCode.OUTCOME_UNKNOWN) {
            return reason;
        }
        return writes
                ? QbashException.outcomeUnknown(reason.getMessage())
                : new QbashException(ErrorCode.UPSTREAM_FAILED, reason.getMessage());
    }

    private static void read(
            HttpClientResponse httpResponse,
            LargeResponseLimiter.Meter meter,
            long maxBytes,
            Consumer<Buffer> watcher,
            Promise<Response> response,
            Consumer<String> giveUp) {
        Buffer content = Buffer.buffer();
        meter.body()
                .exceptionHandler(failure -> giveUp.accept(
                        failure instanceof DecompressionException
                                ? "sent an answer that cannot be unpacked"
                                : "hung up in the middle of its answer"))
                .endHandler(_ -> {
                    if (meter.body() instanceof UnpackingStream && content.length() > 0) {
                        httpResponse
                                .headers()
                                .remove(HttpHeaders.CONTENT_ENCODING)
                                .remove(HttpHeaders.CONTENT_LENGTH);
                    }
                    response.tryComplete(new Response(httpResponse.statusCode(), httpResponse.headers(), content));
                })
                .handler(chunk -> {
                    if (!response.future().isComplete() && meter.add(chunk.length()) <= maxBytes) {
                        content.appendBuffer(chunk);
                        watcher.accept(chunk);
                    } else {
                        giveUp.accept("sent more than the limit of " + Sizes.describe(maxBytes));
                    }
                });
    }
}
