package qbash.token.connector;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import qbash.common.connector.AccountState;
import qbash.common.connector.CallExecution.Answer;
import qbash.common.connector.Connection;
import qbash.common.connector.ConnectorCall;
import qbash.common.connector.ConnectorMessages.AccountId;
import qbash.common.connector.ConnectorMessages.Discover;
import qbash.common.connector.ConnectorMessages.Discovery;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Blocking;
import qbash.common.operation.Invocation;
import qbash.common.operation.Source;
import qbash.common.text.StoredText;
import qbash.token.backend.RegistryClient;
import qbash.token.grant.Access;
import qbash.token.grant.Accesses;
import qbash.token.grant.Authorizer;
import qbash.token.grant.Use;
import qbash.token.outbound.UpstreamFailure;
import qbash.token.vault.Endpoint;
import qbash.token.vault.OpenedAccount;
import qbash.token.vault.Redactor;
import qbash.token.vault.Vault;

/** Does what needs an account's credentials. Everything that comes back is redacted here. */
@Singleton
class Connectors {
    private static final int MAX_MESSAGE_BYTES = 4096;
    private static final int MISSING_CAPABILITY = -32021;

    private final Vertx vertx;
    private final Vault vault;
    private final Accesses accesses;
    private final Authorizer authorizer;
    private final Underway underway;
    private final RegistryClient registry;
    private final UpstreamCalls upstreams;
    private final Map<Connection.Type, Connector> byType;

    Connectors(
            Vertx vertx,
            Vault vault,
            Accesses accesses,
            Authorizer authorizer,
            Underway underway,
            RegistryClient registry,
            UpstreamCalls upstreams,
            McpConnector mcp,
            HttpConnector http,
            PostgresConnector postgres,
            ModelConnector models) {
        this.vertx = vertx;
        this.vault = vault;
        this.accesses = accesses;
        this.authorizer = authorizer;
        this.underway = underway;
        this.registry = registry;
        this.upstreams = upstreams;
        this.byType = Map.of(
                Connection.Type.MCP,
                mcp,
                Connection.Type.HTTP,
                http,
                Connection.Type.POSTGRES,
                postgres,
                Connection.Type.OPENAI,
                models,
                Connection.Type.ANTHROPIC,
                models);
    }

    /** It never fails. To complete {@code stop} ends the call, for that reason. */
    Future<Answer> call(ConnectorCall call, Promise<QbashException> stop, @Nullable Consumer<JsonNode> progress) {
        return Future.succeededFuture(call.invocation())
                .map(Use::by)
                .compose(accesses::get)
                .compose(access -> {
                    if (access.awaitsSignIn()) {
                        throw new QbashException(
                                ErrorCode.NOT_CONNECTED, "It needs a sign-in. " + accesses.remedy(access.use()));
                    }
                    Underway.Work work = underway.watch(access, call.executionId(), stop::tryComplete);
                    return upstreams
                            .toAccount(
                                    access.connection().type(),
                                    () -> authorizer.attempt(
                                            access,
                                            true,
                                            endpoint -> send(
                                                    access,
                                                    endpoint,
                                                    call,
                                                    stop.future().mapEmpty(),
                                                    progress)))
                            .map(Answer::of)
                            .otherwise(failure -> stop.future().isComplete()
                                    ? stopped(call.invocation(), stop.future().result())
                                    : explain(failure, call, access))
                            .andThen(_ -> work.close());
                })
                .otherwise(failure -> failed(call.invocation(), "was not called", QbashException.from(failure)));
    }

    private Future<JsonNode> send(
            Access access,
            Endpoint endpoint,
            ConnectorCall call,
            Future<Void> cancelled,
            @Nullable Consumer<JsonNode> progress) {
        Redactor redactor = endpoint.redactor();
        Connector.Outgoing outgoing = new Connector.Outgoing(
                call,
                cancelled,
                progress == null ? null : report -> progress.accept(redactor.result(report)),
                (name, mediaType, content) -> registry.storeFile(call.invocation(), name, mediaType, content));
        return redacted(
                redactor,
                () -> connector(access).call(access, endpoint, outgoing).map(redactor::result));
    }

    private Answer explain(Throwable failure, ConnectorCall call, Access access) {
        Invocation invocation = call.invocation();
        if (!(failure instanceof UpstreamFailure upstream)) {
            return failed(invocation, "failed", QbashException.from(failure));
        }
        if (UpstreamFailure.is(failure, UpstreamFailure.Kind.UNAUTHORIZED)) {
            String remedy = access.connection().variesByUse() ? "" : " " + accesses.remedy(access.use());
            return failed(
                    invocation, "failed", new QbashException(ErrorCode.NOT_CONNECTED, upstream.getMessage() + remedy));
        }
        // A tool's failure is a result, which a model can read. These are for its client to act on.
        boolean forClient = invocation.source().kind() == Source.Kind.CONTENTS
                || (call.dialogue() != null
                        && (call.dialogue().goesOn()
                                || upstream.error().path("code").asInt() == MISSING_CAPABILITY));
        if (forClient && upstream.error().path("code").isInt()) {
            return new Answer(null, upstream.error(), null);
        }
        return failed(
                invocation,
                "failed",
                invocation.writes() && upstream.mayHaveActed()
                        ? QbashException.outcomeUnknown(upstream.getMessage())
                        : new QbashException(ErrorCode.UPSTREAM_FAILED, upstream.getMessage()));
    }

    private static Answer stopped(Invocation call, QbashException reason) {
        String message = call.writes()
                ? QbashException.outcomeUnknown(reason.getMessage()).getMessage()
                : reason.getMessage();
        return failed(call, "was cut off", new QbashException(reason.code(), message));
    }

    private static Answer failed(Invocation call, String what, QbashException reason) {
        return Answer.of(new QbashException(
                reason.code(),
                "The connector '%s' %s. %s".formatted(call.source().name(), what, reason.getMessage())));
    }

    Future<Discovery> discover(Discover request) {
        return Blocking.offLoop(vertx, () -> {
                    OpenedAccount account =
                            vault.open(new AccountId(request.organizationId(), request.accountId()), request.unsaved());
                    boolean personal = request.own() || account.connection().namesCaller();
                    return accesses.load(
                            new Use(
                                    new AccountId(request.organizationId(), request.accountId()),
                                    personal ? request.askerId() : null,
                                    request.own()),
                            account);
                })
                .compose(access -> authorizer
                        .attempt(
                                access,
                                false,
                                endpoint -> redacted(
                                        endpoint.redactor(),
                                        () -> connector(access).discover(access, endpoint, request)))
                        .transform(found -> Blocking.offLoop(vertx, () -> conclude(accesses.reload(access), found))))
                .otherwise(failure -> {
                    QbashException reason = QbashException.from(failure);
                    if (reason.code().isOutage()) {
                        throw reason;
                    }
                    return new Discovery(null, AccountState.NOT_INITIALIZED, reason.getMessage(), false, List.of());
                });
    }

    private static Discovery conclude(Access access, AsyncResult<Connector.Found> found) {
        AccountState state = access.state();
        if (found.succeeded()) {
            return new Discovery(
                    found.result().offer(),
                    state,
                    null,
                    state != AccountState.CONNECTED && access.takesSignIn(),
                    found.result().warnings());
        }
        // A timer is no caller, and an upstream that wants one has every reason to turn it down.
        if (UpstreamFailure.is(found.cause(), UpstreamFailure.Kind.UNAUTHORIZED)
                && !access.connection().variesByUse()) {
            state = access.stateIfRefused();
        }
        boolean known = state != AccountState.CONNECTED;
        String failure = found.cause() instanceof UpstreamFailure upstream
                ? upstream.getMessage()
                : QbashException.from(found.cause()).getMessage();
        return new Discovery(null, known ? state : null, failure, known && access.takesSignIn(), List.of());
    }

    private Connector connector(Access access) {
        return requireNonNull(byType.get(access.connection().type()));
    }

    private static <T> Future<T> redacted(Redactor redactor, Supplier<Future<T>> request) {
        UnaryOperator<String> clean = message -> StoredText.clean(redactor.message(message), MAX_MESSAGE_BYTES);
        return Future.succeededFuture().compose(_ -> request.get()).recover(failure -> {
            if (failure instanceof UpstreamFailure upstream) {
                throw upstream.reworded(
                        clean.apply(upstream.getMessage()),
                        redactor.forErrors().result(upstream.error().deepCopy()));
            }
            QbashException reason = QbashException.from(failure);
            throw new QbashException(reason.code(), clean.apply(reason.getMessage()));
        });
    }
}
