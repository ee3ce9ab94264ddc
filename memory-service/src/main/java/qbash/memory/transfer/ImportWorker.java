package qbash.memory.transfer;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FetchMessages;
import qbash.memory.storage.PollingWorker;
import qbash.memory.text.DocumentParser;
import qbash.runtime.concurrent.BestEffort;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.concurrent.WorkerPool;

/** Takes imports from the queue, and gets their files. */
@Singleton
class ImportWorker {
    private static final int AT_ONCE = 3;
    private static final int SYNCS_AT_ONCE = 4;
    private static final int MAX_INTERRUPTIONS = 20;

    /** An unexpected failure may come from a service that is starting or stopping. */
    private static final int RETRIES = 3;

    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final String FAILURE_MESSAGE = "An import was interrupted, and will be taken up again.";

    private final ImportRepository imports;
    private final SourceFetcher fetcher;
    private final ImportExecutor executor;
    private final SyncExecutor syncs;
    private final WorkerPool workers = new WorkerPool(AT_ONCE);
    private final WorkerPool syncWorkers = new WorkerPool(SYNCS_AT_ONCE);
    private final PollingWorker poller =
            new PollingWorker("importer", Duration.ofSeconds(2), FAILURE_MESSAGE, this::step);

    private final Set<ImportRepository.Claim> running = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    ImportWorker(ImportRepository imports, SourceFetcher fetcher, ImportExecutor executor, SyncExecutor syncs) {
        this.imports = imports;
        this.fetcher = fetcher;
        this.executor = executor;
        this.syncs = syncs;
    }

    void start(@Observes StartupEvent event) {
        poller.start();
    }

    /** From here on, whatever their workers meet in a service that is closing changes nothing. */
    void stop(@Observes ShutdownEvent event) {
        stopping = true;
        poller.stop();
        running.forEach(
                claim -> BestEffort.attempt(FAILURE_MESSAGE, () -> imports.requeue(claim, Duration.ZERO, false)));
        // A worker notices at its next step, and deletes its copy of the files.
        Instant deadline = Instant.now().plus(PAUSE);
        while (!running.isEmpty() && Instant.now().isBefore(deadline)) {
            Blocking.sleep(Duration.ofMillis(50));
        }
    }

    void wake(@Observes(during = TransactionPhase.AFTER_SUCCESS) ImportService.Queued event) {
        poller.wake();
    }

    private boolean step() {
        workers.fill(FAILURE_MESSAGE, room -> imports.claim(room, false), this::execute);
        syncWorkers.fill(FAILURE_MESSAGE, room -> imports.claim(Math.min(room, 1), true), this::execute);
        return false;
    }

    private void execute(ImportRepository.Claim claim) {
        running.add(claim);
        try (DocumentParser parser = new DocumentParser()) {
            if (stopping) {
                imports.requeue(claim, Duration.ZERO, false);
            } else if (claim.interruptions() >= MAX_INTERRUPTIONS) {
                imports.fail(claim, "It was interrupted %d times. Start it again.".formatted(MAX_INTERRUPTIONS));
            } else {
                read(new ImportJob(claim, parser));
            }
        } catch (IOException | RuntimeException failure) {
            settle(claim, failure);
        } finally {
            running.remove(claim);
        }
        poller.wake();
    }

    private void settle(ImportRepository.Claim claim, Exception failure) {
        if (stopping) {
            imports.requeue(claim, Duration.ZERO, false);
            return;
        }
        QbashException reason = QbashException.from(failure);
        if (reason.code().isTemporary() || reason.code() == ErrorCode.RATE_LIMITED) {
            imports.requeue(claim, PAUSE, false);
            throw reason;
        }
        if (reason.code() == ErrorCode.INTERNAL && claim.interruptions() < RETRIES) {
            imports.requeue(claim, PAUSE, true);
        } else {
            imports.fail(claim, reason.getMessage());
        }
    }

    private void read(ImportJob job) throws IOException {
        ImportView.Request request = job.request();
        if (request.source() != null) {
            syncs.sync(job, request.source());
            return;
        }
        if (request.url() != null) {
            String name = request.url().strip().replaceAll("(?i)^https?://|/*(#.*)?$", "");
            job.progress().origin = name.replaceAll("^[^/]*@|\\?.*", "");
            executor.apply(job, List.of(ImportFile.page(name, fetcher.fetch(request.url()))), false, List.of());
            return;
        }
        FetchMessages.File file = new FetchMessages.File(
                job.caller(), null, requireNonNull(request.file()).fileId());
        String name = fetcher.nameOf(file);
        job.progress().origin = name;
        Path copy = job.parser().scratch("file");
        fetcher.download(file, copy);
        boolean zipped = name.toLowerCase(Locale.ROOT).endsWith(".zip")
                || (!name.contains(".") && ImportFile.typeOf(copy).equals("application/zip"));
        if (!zipped) {
            executor.apply(job, List.of(ImportFile.alone(name, copy)), false, List.of());
            return;
        }
        try (ZipArchive archive = new ZipArchive(copy)) {
            executor.apply(
                    job, archive.files(request.stripComponents()), true, archive.skipped(request.stripComponents()));
        }
    }
}
