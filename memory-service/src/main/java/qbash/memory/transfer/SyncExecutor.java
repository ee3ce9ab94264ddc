package qbash.memory.transfer;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSourceApi;
import qbash.memory.source.PathFilter;
import qbash.memory.source.SourceFile;
import qbash.memory.source.SourceReader;
import qbash.memory.source.SourceReaderFactory;
import qbash.memory.source.SourceRepository;
import qbash.runtime.concurrent.BestEffort;

/**
 * Makes a folder's documents match a source's files. Each file is recorded with its document, so a sync that is taken up
 * again fetches only the rest. Nothing is archived until the source has been listed to its end.
 */
@Singleton
class SyncExecutor {
    private static final Duration LEASE_RENEWAL = Duration.ofSeconds(30);
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(1);
    private static final int MAX_SKIPPED_NAMED = 500;

    /** So many may go from a small source without a person's word, unless they are all that it had. */
    private static final int FEW = 10;

    /** No source gives it, so such a file is read again next time. */
    private static final String UNSETTLED = "unsettled";

    private final SyncService service;
    private final SourceReaderFactory readers;
    private final SourceRepository sources;
    private final SyncedFileRepository files;
    private final FileImporter importer;
    private final ImportExecutor executor;
    private final MissingFilePlanner planner;
    private final ImportRepository imports;

    SyncExecutor(
            SyncService service,
            SourceReaderFactory readers,
            SourceRepository sources,
            SyncedFileRepository files,
            FileImporter importer,
            ImportExecutor executor,
            MissingFilePlanner planner,
            ImportRepository imports) {
        this.service = service;
        this.readers = readers;
        this.sources = sources;
        this.files = files;
        this.importer = importer;
        this.executor = executor;
        this.planner = planner;
        this.imports = imports;
    }

    void sync(ImportJob claimed, String source) throws IOException {
        FolderSourceApi.Plan plan = service.require(claimed.claim().folder(), source);
        ImportView.Request request =
                claimed.request().ofSource(source, plan.source().effectivePrefix());
        // A download, or a wait that the source has asked for, can take longer than the lease.
        try (ScheduledExecutorService timer =
                Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory())) {
            var _ = timer.scheduleWithFixedDelay(
                    () -> BestEffort.attempt("A sync's lease was not renewed.", () -> imports.renew(claimed.claim())),
                    0,
                    LEASE_RENEWAL.toSeconds(),
                    TimeUnit.SECONDS);
            new Sync(
                            new ImportJob(
                                    claimed.claim(),
                                    request,
                                    claimed.progress(),
                                    claimed.parser(),
                                    claimed.givenNames()),
                            plan)
                    .run();
        }
    }

    private final class Sync {
        private final ImportJob job;
        private final FolderSourceApi.Plan plan;
        private final FolderKey folder;
        private final String source;
        private final Map<String, SyncedFileRepository.Row> known = new LinkedHashMap<>();
        private final Map<String, List<SyncedFileRepository.Row>> knownByKey;
        private final Set<String> presentPaths = new HashSet<>();
        private final Set<UUID> presentDocuments = new HashSet<>();
        private final List<ImportChange> skipped = new ArrayList<>();
        private final List<Consumer<ImportStep>> writes = new ArrayList<>();
        private Instant commitAt = Instant.MIN;

        Sync(ImportJob job, FolderSourceApi.Plan plan) {
            this.job = job;
            this.plan = plan;
            this.folder = job.claim().folder();
            this.source = plan.source().name();
            files.list(folder, source).forEach(file -> known.put(file.path(), file));
            this.knownByKey = known.values().stream().collect(Collectors.groupingBy(SyncedFileRepository.Row::key));
        }

        void run() throws IOException {
            job.progress().listAgain();
            PathFilter filter = new PathFilter(plan.source());
            List<SourceFile.Earlier> earlier = known.values().stream()
                    .map(file -> new SourceFile.Earlier(
                            file.path(),
                            isWantedAgain(file.name()) ? "" : file.revision(),
                            URI.create(file.url()),
                            List.of(file.links()),
                            file.importId().equals(job.claim().id())))
                    .toList();
            try (SourceReader reader = readers.open(folder, plan, earlier, job.parser())) {
                while (reader.hasMore()) {
                    take(reader.read().stream()
                            .filter(file -> filter.keeps(file.path()))
                            .toList());
                }
            } finally {
                commit();
            }
            archiveWhatIsGone();
        }

        private void take(List<SourceFile> listed) {
            List<SourceFile> readable =
                    listed.stream().filter(file -> file.content() != null).toList();
            readable.forEach(file -> presentPaths.add(file.path()));
            listed.stream().filter(file -> file.content() == null).forEach(this::skip);
            job.progress().total += readable.size();
            for (SourceFile file : readable) {
                follow(file);
                job.progress().done++;
                if (writes.size() >= ImportExecutor.BATCH || Instant.now().isAfter(commitAt)) {
                    commit();
                }
            }
        }

        private void skip(SourceFile file) {
            if (skipped.size() < MAX_SKIPPED_NAMED) {
                skipped.add(ImportChange.skipped(file.path(), ImportFile.OTHER_KIND));
            } else {
                job.progress().skipped++;
            }
        }

        private void follow(SourceFile file) {
            String name = job.request().prefixOrNone() + FileNames.nameOf(file.path());
            SyncedFileRepository.Row before = Optional.ofNullable(known.get(file.path()))
                    .or(() -> movedFrom(file))
                    .orElse(null);
            if (before != null
                    && !(before.name().equals(name)
                            && before.url().equals(file.url().toString())
                            && before.path().equals(file.path()))) {
                before = move(before, file, name).orElse(null);
            }
            boolean current = before != null
                    && before.key().equals(file.key())
                    && before.revision().equals(file.revision());
            if (before == null || !current || isWantedAgain(name)) {
                fetch(file, name);
            } else if (before.error() != null) {
                job.progress().fail(file.path(), before.error());
            } else if (!before.importId().equals(job.claim().id())) {
                job.progress().unchanged++;
            }
        }

        /** To overwrite a document, its file is read whether or not it has changed. */
        private boolean isWantedAgain(String name) {
            return job.request().overwrites(name);
        }

        private Optional<SyncedFileRepository.Row> movedFrom(SourceFile file) {
            return knownByKey.getOrDefault(file.key(), List.of()).stream()
                    .filter(other -> !presentPaths.contains(other.path()) && known.containsKey(other.path()))
                    .findFirst();
        }

        /** Nothing if its document cannot go with it. */
        private Optional<SyncedFileRepository.Row> move(SyncedFileRepository.Row before, SourceFile file, String name) {
            SyncedFileRepository.Row moved = row(file, before.revision(), name, before.documentId(), before.error());
            AtomicBoolean followed = new AtomicBoolean();
            writes.add(step -> {
                followed.set(before.documentId() != null && importer.move(job, step, before.name(), name, file.url()));
                if (followed.get()) {
                    files.delete(folder, source, List.of(before.path()));
                    files.put(folder, source, moved);
                    known.remove(before.path());
                    known.put(file.path(), moved);
                    if (before.revision().equals(file.revision())) {
                        step.report(new ImportChange(before.documentId(), name, ImportChange.Outcome.UPDATED, null));
                    }
                }
            });
            commit();
            return Optional.of(moved).filter(_ -> followed.get());
        }

        private void fetch(SourceFile file, String name) {
            SourceFile.Content content;
            try {
                content = requireNonNull(file.content()).get();
            } catch (IOException broken) {
                job.progress().fail(file.path(), "The file did not arrive whole.");
                return;
            } catch (QbashException failure) {
                if (failure.code() != ErrorCode.UNREADABLE_FILE && failure.code() != ErrorCode.TOO_LARGE) {
                    throw failure;
                }
                job.progress().fail(file.path(), failure.getMessage());
                return;
            }
            ImportFile imported = new ImportFile(
                    file.path(), content.kind(), content.size(), content.bytes(), file.url(), content.charset());
            Function<ImportStep, FileImporter.Result> write = importer.prepare(job, imported, false);
            writes.add(step -> {
                FileImporter.Result result = write.apply(step);
                ImportChange change = result.change();
                boolean conflict = change != null && change.outcome() == ImportChange.Outcome.CONFLICT;
                UUID documentId = change == null ? null : change.memoryId();
                files.put(
                        folder,
                        source,
                        row(file, conflict ? UNSETTLED : file.revision(), name, documentId, result.failure()));
                Optional.ofNullable(documentId).ifPresent(presentDocuments::add);
            });
            if (!imported.isSmall()) {
                commit();
            }
        }

        private SyncedFileRepository.Row row(
                SourceFile file, String revision, String name, @Nullable UUID documentId, @Nullable String error) {
            return new SyncedFileRepository.Row(
                    file.path(),
                    file.key(),
                    revision,
                    file.url().toString(),
                    file.links().toArray(String[]::new),
                    name,
                    documentId,
                    error,
                    job.claim().id());
        }

        private void commit() {
            List<Consumer<ImportStep>> due = List.copyOf(writes);
            writes.clear();
            executor.commit(job, ImportView.Status.RUNNING, step -> due.forEach(write -> write.accept(step)));
            commitAt = Instant.now().plus(PROGRESS_INTERVAL);
        }

        private void archiveWhatIsGone() {
            Map<UUID, String> missing = new HashMap<>();
            Set<String> gone = new HashSet<>(known.keySet());
            gone.removeAll(presentPaths);
            for (SyncedFileRepository.Row file : known.values()) {
                if (file.documentId() != null && gone.contains(file.path())) {
                    missing.put(file.documentId(), file.path());
                }
            }
            missing.keySet().removeAll(presentDocuments);
            MissingFilePlanner.Plan archiving = planner.planFor(
                    job, missing.keySet(), presentPaths.isEmpty() ? 0 : Math.max(FEW, presentPaths.size()));
            if (archiving.exceeds(job.request().maxArchived())) {
                job.progress().error =
                        "Nothing was archived, since %1$d documents are gone from the source and only %2$d are left. If that is right, sync again with max_archived at %1$d."
                                .formatted(archiving.archived().size(), presentPaths.size());
                executor.commit(
                        job,
                        ImportView.Status.FAILED,
                        step -> ImportExecutor.reportAll(
                                step, archiving.archived(), ImportChange.Outcome.WOULD_ARCHIVE));
                return;
            }
            archiving
                    .archived()
                    .forEach(document -> executor.commit(
                            job, ImportView.Status.RUNNING, step -> executor.archive(job, step, document)));
            // A conflict is reported until someone settles it.
            archiving.left().forEach(conflict -> gone.remove(missing.get(conflict.memoryId())));
            executor.commit(job, ImportView.Status.DONE, step -> {
                archiving.left().forEach(step::report);
                skipped.forEach(step::report);
                files.delete(folder, source, gone);
                sources.noteSynced(folder, source);
            });
        }
    }
}
