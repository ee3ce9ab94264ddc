package qbash.token.outbound.connector.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.Test;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.network.TrustedCertificates;
import qbash.runtime.concurrent.Blocking;
import qbash.testing.LocalTls;
import qbash.testing.TestDatabase;
import qbash.token.TokenServers;

@QuarkusTest
@QuarkusTestResource(TokenServers.class)
class PostgresClientTest extends PostgresTestBase {
    private static final String STUBBORN = """
            do $$ begin
                perform set_config('statement_timeout', '0', false);
                loop begin perform pg_sleep(600); exception when query_canceled then null; end; end loop;
            end $$""";

    @Test
    void theRowLimitCutsResultsAndNotWrites() {
        database = new Database(postgres.url(), null, AMPLE, 2);
        call("execute", "create table t (n int)", "[]");

        assertThat(call("execute", "insert into t select generate_series(1, 5) returning n", "[]"))
                .hasToString(json("""
                        {"columns": [{"name": "n", "type": "integer"}], "rows": [{"n": 1}, {"n": 2}],
                         "row_count": 2, "truncated": true, "rows_affected": 5}""").toString());
        assertThat(postgres.sql("select count(*) from t")).isEqualTo("5");
        assertThat(call("query", "table t limit 2", "[]").get("truncated")).isEqualTo(json("false"));
        assertThat(call("query", "with recursive r as (select 1 union all table r) table r", "[]")
                        .get("truncated"))
                .isEqualTo(json("true"));
    }

    @Test
    void errorsSayWhatPostgresSaid() {
        postgres.sql("create table t (total int unique deferrable initially deferred)");

        failure(ErrorCode.INVALID_ARGUMENTS, "query", "select totel from t")
                .contains("\"totel\" does not exist", "SQLSTATE 42703", "position 8", "Hint: Perhaps");
        failure(ErrorCode.INVALID_ARGUMENTS, "execute", "insert into t values (1), (1)")
                .contains("23505");
        failure(ErrorCode.INVALID_ARGUMENTS, "execute", "insert into t values (1); commit")
                .contains("multiple commands");
        failure(ErrorCode.INVALID_ARGUMENTS, "execute", "do 'begin insert into t values (1); commit; end'")
                .contains("2D000");
        failure(ErrorCode.INVALID_ARGUMENTS, "execute", "; prepare transaction 'x'")
                .contains("PREPARE cannot");
        assertThat(postgres.sql("select count(*) from t")).isEqualTo("0");
    }

    @Test
    void aLargeResultBecomesAFile() {
        JsonNode result = call("query", "select n, repeat('x', 100) as text from generate_series(1, 5000) n", "[]");

        assertThat(result.has("rows")).isFalse();
        assertThat(result.get("file")).isEqualTo(json("""
                {"file_id": "f"}"""));
        assertThat(result.get("row_count").intValue()).isEqualTo(5000);
        List<JsonNode> lines =
                stored.toString(UTF_8).lines().map(line -> json(line)).toList();
        assertThat(lines).hasSize(5000).last().matches(row -> row.get("n").intValue() == 5000);
        assertThat(result.get("preview")).containsExactlyElementsOf(lines.subList(0, 5));
    }

    @Test
    void whatIsHugeOrEndlessMeetsALimit() {
        client = small(AMPLE);
        postgres.sql("create table t (text text)");

        failure(ErrorCode.LIMIT_EXCEEDED, "query", "select repeat('x', 2000000)")
                .contains("64 KiB");
        failure(ErrorCode.LIMIT_EXCEEDED, "query", "select repeat(chr(1), 60000)")
                .contains("64 KiB");
        failure(ErrorCode.LIMIT_EXCEEDED, "query", "with recursive r as (select 1 union all table r) table r")
                .contains("1 MiB");
        failure(ErrorCode.INVALID_ARGUMENTS, "query", "select repeat('x', 2000000)::int")
                .contains("22P02")
                .hasSizeLessThan(3000);
        failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        "execute",
                        "insert into t select repeat('x', 1000) from generate_series(1, 2000) returning *")
                .contains("1 MiB");
        assertThat(postgres.sql("select count(*) from t")).isEqualTo("0");
        database = new Database(postgres.url(), null, BRIEF, 1);
        failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        "execute",
                        "do 'begin loop raise notice ''%'', repeat(''x'', 99999); end loop; end'")
                .contains("time limit of 0.3 s");
        eventually(() -> assertThat(backends("state = 'active'")).isZero());
    }

    @Test
    void cancellingEndsAStatementThatResistsAndABusyDatabaseHoldsUpNoOther() {
        client = small(AMPLE);
        Promise<Void> cancel = Promise.promise();
        Future<JsonNode> stubborn = start("execute", STUBBORN, "[]", cancel);
        eventually(() -> assertThat(backends("wait_event = 'PgSleep'")).isOne());

        database = new Database(postgres.url(), null, BRIEF, 1);
        failure(ErrorCode.LIMIT_EXCEEDED, "query", "select 1").contains("time limit");
        assertThat(backends("true")).isOne();
        database = new Database(TestDatabase.create().url(), null, AMPLE, 1);
        assertThat(value("select 1")).isEqualTo(json("1"));

        cancel.complete();
        failure(ErrorCode.UPSTREAM_FAILED, stubborn).contains("cancelled", "Nothing was committed");
        eventually(() -> assertThat(backends("true")).isZero());
    }

    @Test
    void anUnconfirmedCommitIsUnknownAndNotSentAgain() {
        postgres.sql("""
                create table t (id serial);
                create function linger() returns trigger language plpgsql as 'begin perform pg_sleep(600); return null; end';
                create constraint trigger slow after insert on t initially deferred for each row execute function linger()""");
        Promise<Void> cancel = Promise.promise();

        for (Runnable mishap : List.<Runnable>of(this::terminateBackends, cancel::complete)) {
            Future<JsonNode> write = start("execute", "insert into t default values", "[]", cancel);
            eventually(() -> assertThat(backends("wait_event = 'PgSleep'")).isOne());
            mishap.run();
            failure(ErrorCode.OUTCOME_UNKNOWN, write).contains("commit");
        }
        assertThat(postgres.sql("select last_value from t_id_seq")).isEqualTo("2");
    }

    @Test
    void staleConnectionsAreReplacedAndIdleOnesClosed() {
        JsonNode first = value("select pg_backend_pid()");
        terminateBackends();
        assertThat(value("select pg_backend_pid()")).isNotEqualTo(first);

        terminateBackends();
        client = small(Duration.ofMillis(1));
        value("select 1");
        eventually(() -> assertThat(backends("true")).isZero());
    }

    @Test
    void theUrlSetsTheSearchPathAndTheRoleKeepsAShorterTimeLimit() {
        postgres.asSuperuser("alter role %s set statement_timeout = '1min'".formatted(postgres.name()));
        database = new Database(URI.create(postgres.url() + "?schema=it's%5C&application_name=report"), null, AMPLE, 1);

        assertThat(
                        value(
                                "select array(select current_setting(unnest(array['search_path', 'application_name', 'statement_timeout'])))"))
                .isEqualTo(json("""
                        ["it's\\\\", "report", "1min"]"""));
    }

    @Test
    void checkSignsInWithTheTlsThatTheUrlAsksFor() {
        String byAddress = postgres.url().toString();
        String byName = byAddress.replace("127.0.0.1", "localhost");
        value("select 1");

        Blocking.await(check(byAddress + "?sslmode=require&channel_binding=require"));
        Blocking.await(check(byAddress + "?sslmode=disable"));
        failure(ErrorCode.UNAUTHENTICATED, check(byAddress + "?sslmode=disable&channel_binding=require"))
                .contains("channel binding");
        failure(ErrorCode.UNAUTHENTICATED, check(postgres.url("").toString())).contains("has none");
        failure(ErrorCode.UPSTREAM_FAILED, check(byAddress + "_missing")).contains("3D000");
        client = small(AMPLE, Optional.empty());
        failure(ErrorCode.UPSTREAM_FAILED, check(byName + "?sslmode=verify-full"))
                .contains("certificate");
        postgres.asSuperuser("alter role %s password 'pä ss'".formatted(postgres.name()));
        failure(ErrorCode.UNAUTHENTICATED, check(byAddress)).contains("28P01").doesNotContain(postgres.password());

        client = small(AMPLE);
        byAddress = postgres.url("p%C3%A4%20ss").toString();
        Blocking.await(check(byAddress.replace("127.0.0.1", "localhost") + "?sslmode=verify-full"));
        failure(ErrorCode.INVALID_REQUEST, check(byAddress + "?sslmode=verify-ca"))
                .contains("ca_certificate");
        failure(ErrorCode.UPSTREAM_FAILED, check(byAddress + "?sslmode=verify-full"))
                .contains("certificate");
    }

    @Test
    void anAccountsOwnAuthorityIsTheOnlyOneThatCounts() throws IOException, GeneralSecurityException {
        String byAddress = postgres.url().toString();
        String byName = byAddress.replace("127.0.0.1", "localhost");
        String own = Files.readString(LocalTls.CERTIFICATE);
        String publicRoot = "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                .formatted(Base64.getMimeEncoder()
                        .encodeToString(TrustedCertificates.publicAuthorities()
                                .getFirst()
                                .getEncoded()));

        Blocking.await(check(byName, own));
        Blocking.await(check(byAddress + "?sslmode=verify-ca", own));
        failure(ErrorCode.UPSTREAM_FAILED, check(byAddress, own)).contains("no certificate that qbash trusts");
        failure(ErrorCode.INVALID_REQUEST, check(byName + "?sslmode=prefer", own))
                .contains("unused");
        failure(ErrorCode.INVALID_REQUEST, check(byName + "?sslmode=verify-ca", own + publicRoot))
                .contains("public authority");
        client = small(AMPLE);
        failure(ErrorCode.UPSTREAM_FAILED, check(byName, publicRoot)).contains("no certificate that qbash trusts");
    }

    @Test
    void aRemoteHostThatDeclinesTlsIsSentNothingMore() throws IOException {
        InetAddress loopback = InetAddress.ofLiteral("127.0.0.1");
        try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
            // A route never looks its host's name up.
            DatabaseUrl url = DatabaseUrl.parse(
                    URI.create("postgresql://u:p@db.invalid:%d/d".formatted(server.getLocalPort())), null);
            ServerDialer dialer = new ServerDialer(
                    url, loopback, new TlsNegotiator(TrustedCertificates.including(Optional.empty())), AMPLE);
            CompletableFuture<Throwable> refusal =
                    CompletableFuture.supplyAsync(() -> catchThrowable(() -> PostgresConnection.open(dialer)));

            try (Socket client = server.accept()) {
                assertThat(client.getInputStream().readNBytes(8)).hasSize(8);
                client.getOutputStream().write('N');
                assertThat(client.getInputStream().read()).isEqualTo(-1);
            }
            assertThat(refusal.join()).hasMessageContaining("does not offer TLS");
        }
    }

    @Test
    void theGuardRefusesThePlatformsOwnDatabase() {
        String own = ConfigProvider.getConfig().getValue("quarkus.datasource.jdbc.url", String.class);

        failure(ErrorCode.ADDRESS_REFUSED, check(own.replace("jdbc:postgresql://", "postgresql://u:p@")))
                .contains("own ports");
    }

    @Test
    void aServerThatIsSilentOrNotPostgresCostsLittle() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"))) {
            String url = "postgresql://u:p@127.0.0.1:%d/d?sslmode=".formatted(server.getLocalPort());
            Future<?> huge = check(url + "disable");
            try (Socket client = server.accept()) {
                client.getOutputStream()
                        .write(ByteBuffer.allocate(5)
                                .put((byte) 'R')
                                .putInt(Integer.MAX_VALUE)
                                .array());
                failure(ErrorCode.UPSTREAM_FAILED, huge).contains("does not answer as Postgres does");
            }
            Future<?> unencrypted = check(url + "require");
            try (Socket client = server.accept()) {
                client.getOutputStream().write('N');
                failure(ErrorCode.UPSTREAM_FAILED, unencrypted).contains("does not offer TLS");
            }
            failure(ErrorCode.LIMIT_EXCEEDED, client.check(new Database(URI.create(url + "require"), null, BRIEF, 1)))
                    .contains("time limit of 0.3 s");
        }
    }
}
