package qbash.token.outbound.host;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.streams.ReadStream;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.HostApi;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.service.Service;
import qbash.contracts.text.Urls;
import qbash.runtime.budget.Budget;
import qbash.runtime.budget.HeapBudgets;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.shutdown.Drain;
import qbash.runtime.transport.OpenRequest;
import qbash.runtime.transport.ServiceKeyVerifier;
import qbash.token.outbound.egress.EgressClient;
import qbash.token.outbound.egress.UpstreamSettings;

/** Takes the requests that the broker took from tasks' own libraries and from hosted servers, and those of folders' syncs. It streams their bodies both ways. */
@Singleton
class HostStreamRoute {
    /** Each holds up to half a megabyte, and a connection to its host. */
    private static final int MAX_STREAMS_PER_MEMBER = 256;

    private final Budget streams =
            new Budget("requests", MAX_STREAMS_PER_MEMBER, 4 * MAX_STREAMS_PER_MEMBER, HeapBudgets.MAX_WAIT);
    private final Vertx vertx;
    private final ServiceKeyVerifier keys;
    private final Drain drain;
    private final HostRequestAuthorizer authorizer;
    private final HostRequestPreparer preparer;
    private final EgressClient egress;
    private final UpstreamSettings settings;

    HostStreamRoute(
            Vertx vertx,
            ServiceKeyVerifier keys,
            Drain drain,
            HostRequestAuthorizer authorizer,
            HostRequestPreparer preparer,
            EgressClient egress,
            UpstreamSettings settings) {
        this.vertx = vertx;
        this.keys = keys;
        this.drain = drain;
        this.authorizer = authorizer;
        this.preparer = preparer;
        this.egress = egress;
        this.settings = settings;
    }

    void register(@Observes Router router) {
        add(
                router.post(HostApi.STREAMS),
                Service.GATEWAY,
                exchange -> exchange.readCall(HostApi.HostCall.class).compose(authorizer::ofTask));
        add(
                router.post(HostApi.SERVER_STREAMS),
                Service.RUNNER,
                exchange -> exchange.readCall(HostApi.ServerCall.class).compose(authorizer::ofServer));
        add(
                router.post(HostApi.SOURCE_STREAMS),
                Service.MEMORY,
                exchange -> exchange.readCall(HostApi.SourceCall.class).map(authorizer::ofSource));
    }

    private void add(Route route, Service caller, Function<HostExchange, Future<PermittedRequest>> admit) {
        route
                // Ahead of Quarkus's filters, which are there for signing in.
                .order(Integer.MIN_VALUE + 1)
                .handler(drain::closeIfStopping)
                .handler(http -> {
                    HostExchange exchange = new HostExchange(http.request());
                    drain.carry(cutOff -> {
                                keys.require(caller, http.request().getHeader(Service.KEY_HEADER));
                                cutOff.onComplete(_ -> exchange.stop().tryComplete());
                                return admit.apply(exchange)
                                        .compose(call -> within(streams, 1, call, () -> serve(call, exchange)));
                            })
                            .onFailure(exchange::fail);
                });
    }

    private static Future<?> within(Budget budget, long amount, PermittedRequest call, Supplier<Future<?>> work) {
        Budget.Reservation reservation = budget.open(call.senderId());
        return reservation.growTo(amount).compose(_ -> work.get()).andThen(_ -> reservation.close());
    }

    private Future<?> serve(PermittedRequest call, HostExchange exchange) {
        HostRequest request = call.request();
        if (HostRequest.isTunnel(call.method())) {
            Tunnel tunnel = new Tunnel(egress, call.url(), exchange);
            return Blocking.offLoop(vertx, call.method().equals(HostRequest.PROBE) ? tunnel::probe : tunnel::relay);
        }
        if (exchange.hasStream() && AwsSignature.needsBody(HostRequestPreparer.headersOf(request))) {
            long limit = settings.maxResultSize().asLongValue();
            long withCopies = 3 * Math.min(limit, requireNonNullElse(request.length(), limit));
            return within(
                    HeapBudgets.LARGE_REQUESTS,
                    withCopies,
                    call,
                    () -> Blocking.offLoop(vertx, () -> exchange.readWhole(settings.maxResultSize()))
                            .compose(body -> send(call, body, exchange)));
        }
        return send(call, request.body(), exchange);
    }

    private Future<?> send(PermittedRequest call, byte[] body, HostExchange exchange) {
        return preparer.send(call, body, exchange.stop(), outgoing -> {
            Optional<ReadStream<Buffer>> stream = exchange.takeStream();
            return egress.openBrokered(outgoing.method(), outgoing.url()).compose(upstream -> {
                OpenRequest open = new OpenRequest(
                        upstream.idleTimeout(settings.callTimeout().toMillis()));
                outgoing.headers().forEach(upstream::putHeader);
                if (stream.isEmpty()) {
                    open.send(Buffer.buffer(body));
                } else {
                    frame(upstream, call.request().length());
                    open.send(stream.get());
                }
                exchange.stop().future().onComplete(_ -> open.abandon());
                return open.response()
                        .recover(_ -> Future.failedFuture(
                                unanswered(outgoing, "hung up without an answer, or took too long")))
                        .compose(response -> {
                            outgoing.requireAccepted(response.statusCode(), response.headers());
                            InputStream content = open.input();
                            return Blocking.offLoop(vertx, () -> relay(outgoing, response, content, exchange));
                        })
                        .andThen(_ -> open.abandon());
            });
        });
    }

    private static void frame(HttpClientRequest upstream, @Nullable Long length) {
        if (length == null) {
            upstream.setChunked(true);
        } else {
            upstream.putHeader(HttpHeaders.CONTENT_LENGTH, length.toString());
        }
    }

    private static boolean relay(
            OutgoingRequest request, HttpClientResponse response, InputStream content, HostExchange exchange) {
        try {
            EchoFilter.Filtered filtered =
                    request.echoes().apply(request.method(), response.statusCode(), response.headers(), content);
            exchange.answer(filtered.head(), filtered.body(), filtered.length());
            return true;
        } catch (IOException broken) {
            throw unanswered(request, "hung up in the middle of its answer");
        }
    }

    private static QbashException unanswered(OutgoingRequest request, String how) {
        return new QbashException(ErrorCode.OUTCOME_UNKNOWN, "%s %s.".formatted(Urls.host(request.url()), how));
    }
}
