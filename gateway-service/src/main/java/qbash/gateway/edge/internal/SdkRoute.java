package qbash.gateway.edge.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.vertx.http.ManagementInterface;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.streams.ReadStream;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.HttpFailure;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Source;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.contracts.service.Service;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.FromRun;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.call.WaitingCaller;
import qbash.gateway.http.HttpRefusal;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.packages.HostTools;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.runtime.budget.LargeJson;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.OpenRequest;
import qbash.runtime.transport.ServiceClientFactory;

/** The calls of running tasks, on the internal port. They need a runner's key, and act only by their attempt's token. */
@Singleton
class SdkRoute {
    private final InternalPort port;
    private final RequestAuthorizer authorizer;
    private final RequestBodyReader bodies;
    private final Pipeline pipeline;
    private final ToolsetLoader toolsets;
    private final Vertx vertx;
    private final ApiClient<RunApi> runs;

    SdkRoute(
            InternalPort port,
            RequestAuthorizer authorizer,
            RequestBodyReader bodies,
            Pipeline pipeline,
            ToolsetLoader toolsets,
            Vertx vertx,
            ServiceClientFactory clients) {
        this.port = port;
        this.authorizer = authorizer;
        this.bodies = bodies;
        this.pipeline = pipeline;
        this.toolsets = toolsets;
        this.vertx = vertx;
        this.runs = clients.of(RunApi.class);
    }

    void register(@Observes ManagementInterface internal) {
        port.add(internal, HttpMethod.POST, PipelineApi.SDK_CALLS, Service.RUNNER, this::answer);
        port.add(internal, HttpMethod.GET, PipelineApi.SDK_TOOLS, Service.RUNNER, this::listTools);
        port.add(internal, HttpMethod.GET, PipelineApi.SDK_HOSTS, Service.RUNNER, this::listHosts);
        port.add(internal, HttpMethod.POST, PipelineApi.SDK_STREAMS, Service.RUNNER, this::stream);
    }

    private Future<Reply> listTools(RoutingContext exchange) {
        return toolsets.enter(access(exchange))
                .compose(toolset -> Blocking.offLoop(vertx, () -> Reply.json(200, AgentTools.of(toolset.tools()))));
    }

    private Future<Reply> listHosts(RoutingContext exchange) {
        return toolsets.enter(access(exchange))
                .map(toolset ->
                        Reply.json(200, HostTools.reachable(toolset.tools().definition())));
    }

    private AccessCheck access(RoutingContext exchange) {

        return authorizer.toBindings(exchange.request().headers());
    }

    private Future<Reply> answer(RoutingContext exchange) {
        AccessCheck access = access(exchange);
        return read(exchange, access)
                .compose(call -> call(
                                exchange,
                                access,
                                call,
                                new FromRun(
                                        call.step(),
                                        call.maker() == SdkCall.Maker.ASKING_AGENT,
                                        call.masked(),
                                        false,
                                        null))
                        .compose(outcome -> outcome.process(() -> answer(call, outcome))))
                .map(answer -> Reply.json(200, answer));
    }

    /** A request that the broker took from a task's own library. */
    private Future<Reply> stream(RoutingContext exchange) {
        AccessCheck access = access(exchange);
        String header = exchange.request().getHeader(OpenRequest.CALL_HEADER);
        ReadStream<Buffer> body = header == null ? null : exchange.request();
        Future<SdkCall> read = header == null
                ? read(exchange, access)
                : Future.succeededFuture(OpenRequest.decode(header, SdkCall.class));
        return read.compose(
                        call -> toolsets.enter(access).compose(toolset -> BrokeredCall.prepare(call, body, toolset)))
                .compose(brokered -> call(exchange, access, brokered.call(), brokered.origin())
                        .compose(outcome -> switch (outcome) {
                            case Outcome.Streamed streamed -> relay(streamed, exchange.response());
                            case Outcome.Buffered(String answer, Buffer whole) -> {
                                exchange.response()
                                        .putHeader(OpenRequest.ANSWER_HEADER, answer)
                                        .end(whole);
                                yield Future.succeededFuture(Reply.STREAMED);
                            }
                            case Outcome.Failure(QbashException reason)
                            when !reason.code().isSafeToRetry() -> answerAlone(exchange, SdkAnswer.ofBrokered(reason));
                            default -> answerAlone(exchange, answer(brokered.call(), outcome));
                        }));
    }

    private static Future<Reply> relay(Outcome.Streamed streamed, HttpServerResponse response) {
        response.putHeader(OpenRequest.ANSWER_HEADER, streamed.answer());
        String length = streamed.source().response().result().getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length == null) {
            // A stream's first event may be a long time coming.
            response.setChunked(true).writeHead();
        } else {
            response.putHeader(HttpHeaders.CONTENT_LENGTH, length);
        }
        return streamed.source()
                .pipeTo(response)
                .onFailure(_ -> response.reset())
                .otherwiseEmpty()
                .map(Reply.STREAMED);
    }

    private static Future<Reply> answerAlone(RoutingContext exchange, SdkAnswer answer) {
        exchange.request().resume();
        exchange.response().putHeader(OpenRequest.ANSWER_HEADER, OpenRequest.encode(answer));
        return Future.succeededFuture(Reply.empty(200));
    }

    private Future<SdkCall> read(RoutingContext exchange, AccessCheck access) {
        return InternalPort.body(exchange)
                .compose(body -> access.admit().compose(auth -> bodies.accept(exchange, auth.caller(), body)))
                .compose(body -> LargeJson.read(body, json -> Json.read(json.getBytes(), SdkCall.class)));
    }

    /** Once its runner has hung up, a connector call that is still under way serves nobody. */
    private Future<Outcome> call(RoutingContext exchange, AccessCheck access, SdkCall call, FromRun origin) {
        Future<Void> hungUp = RouteHandler.over(exchange);
        Consumer<ObjectNode> progress =
                call.maker() == SdkCall.Maker.STREAMING_AGENT ? report -> showPartialReply(access, report) : null;
        return LargeJson.process(
                        call.arguments(),
                        () -> toCall(call, origin, new WaitingCaller(Future.succeededFuture(), hungUp, progress, null)))
                .compose(request -> pipeline.call(access, request))
                .recover(SdkRoute::paceIfOverRate);
    }

    /** One that is lost does no harm, since the next has all its text too. */
    private void showPartialReply(AccessCheck access, ObjectNode report) {
        if (report.has("message")) {
            access.admit()
                    .onSuccess(auth -> runs.request(api -> api.showPartialReply(new RunMessages.PartialReply(
                                    requireNonNull(auth.admission().running())
                                            .attempt()
                                            .runId(),
                                    report.get("message").asText())))
                            .send());
        }
    }

    /** A snippet that is over the rate limit is slowed down: its runner waits, and makes the call again. */
    private static Future<Outcome> paceIfOverRate(Throwable failure) {
        return Future.failedFuture(
                failure instanceof HttpRefusal && QbashException.from(failure).code() == ErrorCode.RATE_LIMITED
                        ? new QbashException(
                                ErrorCode.TOO_MUCH_IN_PROGRESS,
                                QbashException.from(failure).getMessage())
                        : failure);
    }

    /** A call that an outage or a full budget kept from being made goes back as a 503 or 429, which the runner waits out for its task. */
    private static SdkAnswer answer(SdkCall call, Outcome outcome) {
        return switch (outcome) {
            case Outcome.Failure(QbashException reason) when reason.code().isSafeToRetry() -> throw reason;
            case Outcome.Failure(QbashException reason) -> SdkAnswer.failed(reason.getMessage(), reason.upstream());
            case Outcome.Streamed _, Outcome.Buffered _ ->
                throw new IllegalStateException("Only the broker asks for a stream");
            case Outcome.Blocked _ -> SdkAnswer.BLOCKED;
            case Outcome.Deferred _, Outcome.Unanswered _ -> SdkAnswer.HELD;
            case Outcome.Rejected(JsonNode error) ->
                SdkAnswer.failed(error.path("message").asText());
            case Outcome.Run child ->
                new SdkAnswer(null, null, false, child.run().executionId());
            case Outcome.Result(JsonNode result) ->
                answer(call, result)
                        .withView(
                                call.maker() == SdkCall.Maker.CODE
                                        ? null
                                        : AppViews.pageIn(result).orElse(null));
        };
    }

    /** The text of our own operations is JSON. */
    private static SdkAnswer answer(SdkCall call, JsonNode result) {
        String text = result.path("content")
                .valueStream()
                .filter(block -> block.path("type").asText().equals("text"))
                .map(block -> block.path("text").asText())
                .collect(Collectors.joining("\n"));
        if (result.path("isError").asBoolean()) {
            JsonNode http = result.path("_meta").path(HttpFailure.META_KEY);
            return SdkAnswer.failed(
                    text.isEmpty() ? call.operation() + " failed." : text,
                    http.path("status").isInt()
                            ? HttpFailure.of(
                                    http.path("status").asInt(),
                                    http.path("retry_after").asText())
                            : null);
        }
        if (result.hasNonNull("structuredContent")) {
            return SdkAnswer.of(JsonText.of(result.get("structuredContent")));
        }
        boolean prose = call.kind() == Source.Kind.ACCOUNT
                || call.kind() == Source.Kind.SERVER
                || call.operation().equals("read_file");
        return SdkAnswer.of(new JsonText(prose ? Json.text(text) : text));
    }

    private static CallRequest toCall(SdkCall call, FromRun origin, WaitingCaller runner) {
        JsonNode arguments = Json.readRequest(call.arguments().json().getBytes(UTF_8));
        return new CallRequest(
                call.operation(),
                tools -> SdkTools.find(tools, call, arguments),
                arguments,
                call.maker() == SdkCall.Maker.CODE ? CallOptions.NONE : CallOptions.NONE.readByModel(),
                runner,
                null,
                origin);
    }
}
