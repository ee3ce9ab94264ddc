package qbash.memory.transfer;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSourceApi;
import qbash.contracts.service.Caller;
import qbash.memory.folder.FolderRepository;
import qbash.memory.source.SourceRepository;
import qbash.memory.storage.Page;
import qbash.runtime.transport.ServiceClientFactory;

/** Queues the syncs of a folder's sources, when they are due or asked for, and reports on them. */
@Singleton
public class SyncService {
    /** Of one source. */
    private static final int SYNCS_KEPT = 10;

    private static final int MAX_WAITING = 3;
    private static final ImportView.Request PLAIN =
            new ImportView.Request(null, null, null, null, null, 0, false, null, null, false, false);

    public record SourceStatus(
            String name,
            String kind,
            @Nullable Instant syncedAt,
            @Nullable Instant nextAt,
            @Nullable ImportView latest) {}

    private final FolderSourceApi registry;
    private final FolderRepository folders;
    private final SourceRepository sources;
    private final ImportRepository imports;
    private final Event<ImportService.Queued> queued;

    SyncService(
            ServiceClientFactory clients,
            FolderRepository folders,
            SourceRepository sources,
            ImportRepository imports,
            Event<ImportService.Queued> queued) {
        this.registry = clients.blocking(FolderSourceApi.class);
        this.folders = folders;
        this.sources = sources;
        this.imports = imports;
        this.queued = queued;
    }

    public Page<SourceStatus> list(FolderKey folder) {
        List<FolderSourceApi.Plan> plans = registry.list(folder);
        return QuarkusTransaction.requiringNew()
                .call(() -> new Page<>(
                        plans.stream()
                                .map(plan -> {
                                    String name = plan.source().name();
                                    Optional<SourceRepository.Times> times = sources.times(folder, name);
                                    return new SourceStatus(
                                            name,
                                            plan.source().kind(),
                                            times.map(SourceRepository.Times::syncedAt)
                                                    .orElse(null),
                                            times.map(SourceRepository.Times::dueAt)
                                                    .orElse(plan.nextAt()),
                                            imports.syncsOf(folder, name).stream()
                                                    .findFirst()
                                                    .map(sync -> sync.view(null))
                                                    .orElse(null));
                                })
                                .toList(),
                        null));
    }

    public Page<ImportView> start(FolderKey folder, Caller caller, ImportView.Request request) {
        List<FolderSourceApi.Plan> plans = registry.list(folder);
        List<FolderSourceApi.Plan> wanted = request.source() == null ? plans : List.of(find(plans, request.source()));
        if (wanted.isEmpty()) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "The folder has no sources. Its owner can add some.");
        }
        return folders.withLock(
                folder,
                _ -> new Page<>(
                        wanted.stream()
                                .map(plan -> {
                                    sources.define(folder, plan);
                                    return queue(folder, plan, caller, request).view(null);
                                })
                                .toList(),
                        null));
    }

    /** Queues those that are due. A source whose last sync is still going on waits for its next time. */
    void startDue(SourceRepository.DueFolder due) {
        FolderKey folder = due.key();
        List<FolderSourceApi.Plan> plans = registry.list(folder);
        if (folders.find(folder).isEmpty()) {
            return;
        }
        folders.withLock(folder, locked -> {
            for (FolderSourceApi.Plan plan : plans) {
                if (sources.define(folder, plan)) {
                    sources.noteStarted(folder, plan);
                    if (imports.syncsOf(folder, plan.source().name()).stream()
                            .allMatch(sync -> sync.finishedAt != null)) {
                        queue(folder, plan, plan.member(), PLAIN);
                    }
                }
            }
            sources.awaitNext(
                    due, plans.stream().map(plan -> plan.source().name()).toList());
            return locked;
        });
    }

    /** One that has begun may have missed the latest changes, so only one that still waits will do in place of a new one. */
    private StoredImport queue(FolderKey folder, FolderSourceApi.Plan plan, Caller author, ImportView.Request options) {
        String name = plan.source().name();
        StoredImport added = new StoredImport(folder, author.personId(), options.ofSource(name, null));
        List<StoredImport> earlier = imports.syncsOf(folder, name);
        List<StoredImport> waiting = earlier.stream()
                .filter(sync -> sync.status == ImportView.Status.QUEUED)
                .toList();
        sources.noteStarted(folder, plan);
        if (!waiting.isEmpty() && waiting.getFirst().request.equals(added.request)) {
            return waiting.getFirst();
        }
        if (waiting.size() >= MAX_WAITING) {
            throw new QbashException(
                    ErrorCode.QUEUE_FULL,
                    "%d syncs of '%s' are waiting already. Try again when they have ended."
                            .formatted(MAX_WAITING, name));
        }
        earlier.stream()
                .skip(SYNCS_KEPT)
                .filter(sync -> sync.finishedAt != null)
                .forEach(imports::delete);
        imports.persistAndFlush(added);
        queued.fire(new ImportService.Queued());
        return added;
    }

    /** The source as it may be read now. */
    FolderSourceApi.Plan require(FolderKey folder, String source) {
        FolderSourceApi.Plan plan = find(registry.list(folder), source);
        if (plan.refusal() != null) {
            throw new QbashException(ErrorCode.FORBIDDEN, plan.refusal());
        }
        return plan;
    }

    private static FolderSourceApi.Plan find(List<FolderSourceApi.Plan> plans, String source) {
        return plans.stream()
                .filter(plan -> plan.source().name().equals(source))
                .findFirst()
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "The folder has no source named '%s'.".formatted(source)));
    }
}
