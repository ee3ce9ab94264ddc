package qbash.token.outbound.connector.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.nio.BufferUnderflowException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.operation.Operation;
import qbash.runtime.concurrent.Blocking;
import qbash.token.outbound.egress.EgressClient;
import qbash.token.outbound.egress.ResultFileStore;

/** Calls to the Postgres databases that people have connected. Its futures fail only with {@link QbashException}. */
@Singleton
public class PostgresClient {
    private static final List<Operation> OPERATIONS =
            List.of(Json.convert(Json.resource(PostgresClient.class, "operations.json"), Operation[].class));

    /** A firewall may drop an idle connection without a word, so a trivial request that takes longer means it is lost. */
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);

    private interface Work {
        JsonNode run(DatabaseUrl url, ConnectionPool pool) throws IOException;
    }

    private final EgressClient egress;
    private final Vertx vertx;
    private final PostgresSettings settings;
    private final TlsNegotiator tls;

    /** A pool is held by its calls and by the timers of its idle connections, and goes when it has neither. */
    private final LoadingCache<DatabaseUrl, ConnectionPool> pools;

    PostgresClient(EgressClient egress, Vertx vertx, PostgresSettings settings, OutboundNetwork network) {
        this.egress = egress;
        this.vertx = vertx;
        this.settings = settings;
        this.tls = new TlsNegotiator(network.trust());
        Semaphore shared = new Semaphore(settings.maxCalls(), true);
        this.pools = Caffeine.newBuilder().weakValues().build(_ -> new ConnectionPool(vertx, settings, shared));
    }

    /**
     * Connects and signs in afresh, since an open connection outlives its password. Gives the operations, of which
     * {@code query} too is a write if the role is a superuser.
     */
    public Future<List<Operation>> check(Database database) {
        return supervise(
                        database,
                        new CallSupervisor(),
                        supervisor -> withPermit(database, supervisor, (url, pool) -> {
                            pool.take().ifPresent(PostgresConnection::close);
                            try (PostgresConnection connection = connect(url, supervisor)) {
                                return BooleanNode.valueOf(connection.canBeSuperuser());
                            }
                        }))
                .map(superuser -> OPERATIONS.stream()
                        .map(operation -> operation.governed(operation.writes() || superuser.booleanValue(), false))
                        .toList());
    }

    /** Gives an MCP tool result. When {@code cancelled} completes, the statement is cancelled on the server. */
    public Future<JsonNode> call(Database database, DatabaseCall call, ResultFileStore files, Future<Void> cancelled) {
        CallSupervisor cancellable = new CallSupervisor();
        cancelled.onComplete(_ -> cancellable.stop(ErrorCode.UPSTREAM_FAILED, "The call was cancelled"));
        return supervise(database, cancellable, supervisor -> {
            SqlStatement statement = SqlStatement.of(call.operation(), call.arguments());
            return withPermit(database, supervisor, (url, pool) -> {
                StatementTransaction transaction = new StatementTransaction(database, url, call, statement, settings);
                Optional<PostgresConnection> reused = pool.take().filter(idle -> begins(transaction, idle));
                PostgresConnection connection = reused.orElseGet(() -> connect(url, supervisor));
                try {
                    if (reused.isEmpty()) {
                        transaction.begin(connection);
                    }
                    connection.setReadTimeout(Duration.ZERO);
                    JsonNode result = transaction.run(connection, files, supervisor);
                    supervisor.succeeded(result);
                    return result;
                } finally {
                    release(connection, pool);
                }
            });
        });
    }

    private Future<JsonNode> supervise(
            Database database, CallSupervisor supervisor, Function<CallSupervisor, JsonNode> work) {
        long millis = Math.max(1, database.timeout().toMillis());
        long deadline = vertx.setTimer(
                millis,
                _ -> supervisor.stop(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The call reached its time limit of %s s"
                                .formatted(BigDecimal.valueOf(millis, 3)
                                        .stripTrailingZeros()
                                        .toPlainString())));
        supervisor.start(work);
        return Future.fromCompletionStage(supervisor.outcome(), vertx.getOrCreateContext())
                .onComplete(_ -> vertx.cancelTimer(deadline));
    }

    private JsonNode withPermit(Database database, CallSupervisor supervisor, Work work) {
        DatabaseUrl url = DatabaseUrl.parse(database.url(), database.caCertificate());
        ConnectionPool pool = pools.get(url);
        supervisor.proceed("waiting for one of its %d connections to %s".formatted(settings.maxConnections(), url));
        try {
            pool.acquire();
        } catch (InterruptedException _) {
            throw new QbashException(ErrorCode.UPSTREAM_FAILED, "The call was stopped.");
        }
        try {
            supervisor.proceed("connecting to " + url);
            return work.run(url, pool);
        } catch (PostgresServerException error) {
            throw error.ofStatement();
        } catch (ProtocolException
                | BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException _) {
            throw failed(url, "sent something that is not Postgres's protocol. Nothing was committed.");
        } catch (IOException _) {
            throw failed(url, "broke off the connection. Nothing was committed. Try again.");
        } finally {
            pool.release();
        }
    }

    /** This finds a stale connection before any of the caller's SQL is sent, so none is ever sent twice. */
    private static boolean begins(StatementTransaction transaction, PostgresConnection idle) {
        try {
            idle.setReadTimeout(PROBE_TIMEOUT);
            transaction.begin(idle);
            return true;
        } catch (IOException | RuntimeException _) {
            idle.close();
            return false;
        }
    }

    private PostgresConnection connect(DatabaseUrl url, CallSupervisor supervisor) {
        String reason = "cannot be reached";
        for (InetAddress address : Blocking.await(egress.addresses(url.host(), url.port()))) {
            supervisor.proceed("connecting to " + url);
            try {
                return PostgresConnection.open(new ServerDialer(url, address, tls, settings.connectTimeout()));
            } catch (PostgresServerException error) {
                throw error.ofSignIn(url);
            } catch (SSLException _) {
                reason =
                        "has no certificate that qbash trusts for that name, or its TLS failed. If its certificate comes from a private authority, give that as the account's 'ca_certificate'";
            } catch (SocketTimeoutException _) {
                reason = "did not answer within the limit of %d s for connecting"
                        .formatted(settings.connectTimeout().toSeconds());
            } catch (ProtocolException _) {
                reason = "does not answer as Postgres does";
            } catch (IOException _) {
                // Another address may have given a more telling reason.
            }
        }
        throw failed(url, reason + ". Check that it is up, and the URL.");
    }

    private static void release(PostgresConnection connection, ConnectionPool pool) {
        if (connection.isBusy()) {
            connection.abandon();
            return;
        }
        try {
            connection.setReadTimeout(PROBE_TIMEOUT);
            connection.reset();
            pool.keep(connection);
        } catch (IOException | RuntimeException _) {
            connection.close();
        }
    }

    private static QbashException failed(DatabaseUrl url, String what) {
        return new QbashException(ErrorCode.UPSTREAM_FAILED, url + " " + what);
    }
}
