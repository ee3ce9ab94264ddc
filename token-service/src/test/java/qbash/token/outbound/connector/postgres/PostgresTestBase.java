package qbash.token.outbound.connector.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.BeforeEach;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.network.Proxies;
import qbash.contracts.operation.Operation;
import qbash.runtime.concurrent.Blocking;
import qbash.testing.LocalTls;
import qbash.testing.TestDatabase;
import qbash.token.outbound.egress.EgressClient;

/** A new database for each test, and ways to call it. */
abstract class PostgresTestBase {
    static final Duration AMPLE = Duration.ofMinutes(2);
    static final Duration BRIEF = Duration.ofMillis(300);

    record Settings(
            int maxConnections,
            int maxCalls,
            Duration idleTimeout,
            Duration connectTimeout,
            MemorySize maxInlineSize,
            MemorySize maxFileSize,
            MemorySize maxRowSize)
            implements PostgresSettings {}

    @Inject
    PostgresClient configured;

    @Inject
    EgressClient egress;

    @Inject
    Vertx vertx;

    final ByteArrayOutputStream stored = new ByteArrayOutputStream();
    PostgresClient client;
    TestDatabase postgres;
    Database database;
    boolean fromRun = true;
    boolean allowsSuperuser;

    @BeforeEach
    void createDatabase() {
        client = configured;
        postgres = TestDatabase.create();
        database = new Database(postgres.url(), null, AMPLE, 1_000_000);
    }

    /** With one connection and low limits. It trusts the test server's certificate. */
    PostgresClient small(Duration idleTimeout) {
        return small(idleTimeout, Optional.of(LocalTls.CERTIFICATE));
    }

    PostgresClient small(Duration idleTimeout, Optional<Path> trusted) {
        return new PostgresClient(
                egress,
                vertx,
                new Settings(1, 2, idleTimeout, AMPLE, kibibytes(1), kibibytes(1024), kibibytes(64)),
                new OutboundNetwork(new Proxies(Map.of()), trusted));
    }

    static MemorySize kibibytes(long count) {
        return new MemorySize(BigInteger.valueOf(count << 10));
    }

    Future<List<Operation>> check(String url) {
        return check(url, null);
    }

    Future<List<Operation>> check(String url, String authority) {
        return client.check(new Database(URI.create(url), authority, AMPLE, 1));
    }

    Future<JsonNode> start(String operation, String sql, String parameters, Promise<Void> cancel) {
        JsonNode arguments = Json.object().put("sql", sql).set("parameters", json(parameters));
        return client.call(
                database,
                new DatabaseCall(operation, arguments, allowsSuperuser, fromRun),
                this::store,
                cancel.future());
    }

    JsonNode store(String name, String mediaType, InputStream content) {
        try {
            content.transferTo(stored);
            return Json.object().put("file_id", "f");
        } catch (IOException | RuntimeException e) {
            throw new IllegalStateException("The upload of %s as %s broke off".formatted(name, mediaType));
        }
    }

    JsonNode call(String operation, String sql, String parameters) {
        return Blocking.await(start(operation, sql, parameters, Promise.promise()))
                .get("structuredContent");
    }

    JsonNode value(String sql) {
        return call("query", sql, "[]").at("/rows/0").elements().next();
    }

    AbstractStringAssert<?> failure(ErrorCode code, String operation, String sql) {
        return failure(code, start(operation, sql, "[]", Promise.promise()));
    }

    static AbstractStringAssert<?> failure(ErrorCode code, Future<?> call) {
        Throwable failure = Blocking.await(call.transform(ended -> Future.succeededFuture(ended.cause())));
        assertThat(failure)
                .isInstanceOfSatisfying(
                        QbashException.class,
                        known -> assertThat(known.code()).as(known.getMessage()).isEqualTo(code));
        return assertThat(failure.getMessage());
    }

    int backends(String condition) {
        return Integer.parseInt(postgres.asSuperuser("select count(*) from pg_stat_activity where usename = '%s' and %s"
                .formatted(postgres.name(), condition)));
    }

    void terminateBackends() {
        postgres.asSuperuser("select pg_terminate_backend(pid, 60000) from pg_stat_activity where usename = '%s'"
                .formatted(postgres.name()));
    }
}
