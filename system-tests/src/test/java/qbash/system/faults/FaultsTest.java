package qbash.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import qbash.deploy.Part;
import qbash.deploy.Safeguard;

/** {@code ./qbash faults} runs this, with its options as properties. */
@Tag("local")
@Tag("faults")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FaultsTest {
    private static final int SEED = Integer.getInteger("qbash.faults.seed", 1);
    private static final Site SITE = new Site();
    private static Trial trial;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        SITE.start();
        trial = new Trial(SITE);
    }

    @AfterAll
    static void remove() throws IOException {
        try (SITE;
                Trial _ = trial) {
            System.out.println("The logs are in " + Site.LOGS);
        }
    }

    @Test
    @Order(1)
    void nothingIsLostOrRepeated() throws IOException, InterruptedException {
        String without = System.getProperty("qbash.faults.without");
        if (without != null) {
            takeOut(Safeguard.valueOf(without));
        }
        List<Fault> faults = Fault.plan(new Random(SEED), Integer.getInteger("qbash.faults.count", 8));

        assertThat(trial.run(
                        SEED,
                        faults,
                        Integer.getInteger("qbash.faults.operations", 200),
                        Integer.getInteger("qbash.faults.rate", 5),
                        Boolean.getBoolean("qbash.faults.greedy")))
                .isEmpty();
    }

    @Test
    @Order(2)
    void withoutTheRecordOfWritesTheCheckerFindsOneRepeated()
            throws IOException, InterruptedException, ExecutionException {
        takeOut(Safeguard.WRITE_RECORD);

        assertThat(trial.interruptRun(new Fault(Fault.Kind.KILL, Part.TASK_RUNNER, Fault.BOTH, Duration.ZERO)))
                .singleElement()
                .asString()
                .startsWith("A write happened twice");
    }

    private static void takeOut(Safeguard safeguard) {
        String removal = switch (safeguard) {
            case WRITE_RECORD -> """
            create function forget() returns trigger language plpgsql as 'begin new.last_write = null; return new; end';
            create trigger forget before update on run for each row execute function forget();
            """;
            case DURABLE_COMMITS -> """
            alter system set synchronous_commit = off;
            alter system set wal_writer_delay = '10s';
            select pg_reload_conf();
            """;
        };
        SITE.sql(Part.REGISTRY, removal);
    }
}
