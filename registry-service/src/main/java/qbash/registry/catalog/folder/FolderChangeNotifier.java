package qbash.registry.catalog.folder;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Duration;
import qbash.contracts.memory.FolderApi;
import qbash.registry.identity.edit.Edit;
import qbash.runtime.concurrent.BestEffort;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.transport.ApiClient;

/** Tells the memory service that a folder or a graph has changed or is gone: at once, and again for as long as that fails. */
@Singleton
public class FolderChangeNotifier {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /** An edit waits this long, so that its folder is usually as it says by the time that it answers. */
    private static final Duration WAIT = Duration.ofSeconds(2);

    private static final String UNDONE = "The memory service has not heard of a change to a folder yet.";

    private final Event<FolderNoticeRow> noted;
    private final ApiClient<FolderApi> memory;
    private final FolderNoticeRepository notices;

    FolderChangeNotifier(Event<FolderNoticeRow> noted, ApiClient<FolderApi> memory, FolderNoticeRepository notices) {
        this.noted = noted;
        this.memory = memory;
        this.notices = notices;
    }

    public void add(MemoryResource changed, boolean deleted, Edit edit) {
        noted.fire(notices.put(changed, deleted, edit.editor().organizationVersion()));
    }

    void tellAtOnce(@Observes(during = TransactionPhase.AFTER_SUCCESS) FolderNoticeRow notice) {
        BestEffort.attempt(UNDONE, () -> tell(notice, WAIT));
    }

    @Scheduled(
            every = "5s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        BestEffort.attempt(
                UNDONE,
                () -> QuarkusTransaction.requiringNew()
                        .call(notices::listAll)
                        .forEach(due -> BestEffort.attempt(UNDONE, () -> settle(due))));
    }

    private void settle(FolderNoticeRow due) {
        tell(due, TIMEOUT);
        QuarkusTransaction.requiringNew().run(() -> notices.deleteHeard(due));
    }

    private void tell(FolderNoticeRow notice, Duration timeout) {
        Blocking.await(memory.request(notice::sendTo).timeout(timeout).send());
    }
}
