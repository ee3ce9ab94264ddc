package qbash.token.outbound;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import qbash.common.Release;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.text.Sizes;

/** One request through the guard, and its whole answer, within a time and a size. It follows no redirect. */
@Singleton
public class Fetcher {
    public record Answer(int status, MultiMap headers, Buffer body) {}

    private final OutboundHttp outbound;
    private final Vertx vertx;

    Fetcher(OutboundHttp outbound, Vertx vertx) {
        this.outbound = outbound;
        this.vertx = vertx;
    }

    /** It fails with {@link ErrorCode#OUTCOME_UNKNOWN} once the request has gone out, and otherwise as {@link OutboundHttp#open} does. */
    public Future<Answer> fetch(
            HttpMethod method, URI url, Map<String, String> headers, byte[] body, Duration timeout, long maxBytes) {
        return outbound.open(method, url).compose(request -> {
            Promise<Answer> answer = Promise.promise();
            Consumer<String> giveUp = reason -> {
                if (answer.tryFail(new QbashException(ErrorCode.OUTCOME_UNKNOWN, url.getHost() + " " + reason + "."))) {
                    request.reset();
                }
            };
            long deadline = vertx.setTimer(
                    Math.max(1, timeout.toMillis()),
                    _ -> giveUp.accept("did not answer within %s s".formatted(timeout.toMillis() / 1000.0)));
            request.response()
                    .onFailure(_ -> giveUp.accept("hung up without an answer"))
                    .onSuccess(response -> {
                        Buffer content = Buffer.buffer();
                        response.exceptionHandler(_ -> giveUp.accept("hung up in the middle of its answer"))
                                .endHandler(_ -> answer.tryComplete(
                                        new Answer(response.statusCode(), response.headers(), content)))
                                .handler(chunk -> {
                                    if (content.appendBuffer(chunk).length() > maxBytes) {
                                        giveUp.accept("sent more than the limit of " + Sizes.describe(maxBytes));
                                    }
                                });
                    });
            request.putHeader("User-Agent", "qbash/" + Release.VERSION);
            headers.forEach(request::putHeader);
            request.end(Buffer.buffer(body));
            return answer.future().onComplete(_ -> vertx.cancelTimer(deadline));
        });
    }
}
