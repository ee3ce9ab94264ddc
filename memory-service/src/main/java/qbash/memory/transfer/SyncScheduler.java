package qbash.memory.transfer;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import qbash.memory.source.SourceRepository;
import qbash.memory.storage.PollingWorker;
import qbash.runtime.concurrent.BestEffort;

/** Looks at a folder's sources when one is due, and when the registry says that the folder has changed. */
@Singleton
public class SyncScheduler {
    private static final String FAILURE_MESSAGE = "Sources that are due have not been synced yet.";

    private final SourceRepository sources;
    private final SyncService syncs;
    private final PollingWorker poller = new PollingWorker("syncs", Duration.ofSeconds(5), FAILURE_MESSAGE, this::step);

    SyncScheduler(SourceRepository sources, SyncService syncs) {
        this.sources = sources;
        this.syncs = syncs;
    }

    void start(@Observes StartupEvent event) {
        poller.start();
    }

    void stop(@Observes ShutdownEvent event) {
        poller.stop();
    }

    public void wake() {
        poller.wake();
    }

    private boolean step() {
        Optional<SourceRepository.DueFolder> due = sources.claimDueFolder();
        due.ifPresent(folder -> BestEffort.attempt(FAILURE_MESSAGE, () -> syncs.startDue(folder)));
        return due.isPresent();
    }
}
