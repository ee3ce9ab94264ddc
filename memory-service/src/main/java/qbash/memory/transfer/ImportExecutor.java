package qbash.memory.transfer;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.memory.document.Document;
import qbash.memory.document.DocumentEditor;
import qbash.memory.document.DocumentRepository;
import qbash.memory.document.DocumentState;
import qbash.memory.document.SegmentIndexer;
import qbash.memory.folder.FolderRepository;

/** Makes a folder's documents match an import's files. A file that fails is reported, and the rest go on. */
@Singleton
class ImportExecutor {
    static final int BATCH = 32;

    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final DocumentEditor editor;
    private final SegmentIndexer indexer;
    private final FileImporter fileImporter;
    private final MissingFilePlanner planner;
    private final ProvenanceRepository provenance;
    private final ImportRepository imports;
    private final ImportChangeRepository changes;

    ImportExecutor(
            FolderRepository folders,
            DocumentRepository documents,
            DocumentEditor editor,
            SegmentIndexer indexer,
            FileImporter fileImporter,
            MissingFilePlanner planner,
            ProvenanceRepository provenance,
            ImportRepository imports,
            ImportChangeRepository changes) {
        this.folders = folders;
        this.documents = documents;
        this.editor = editor;
        this.indexer = indexer;
        this.fileImporter = fileImporter;
        this.planner = planner;
        this.provenance = provenance;
        this.imports = imports;
        this.changes = changes;
    }

    void apply(ImportJob job, List<ImportFile> files, boolean zipped, List<ImportChange> skipped) {
        if (zipped ? job.request().name() != null : job.request().archiveMissing()) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "'name' is for one file or page, and 'archive_missing' for a directory or a zip.");
        }
        job.progress().total = files.size();
        MissingFilePlanner.Plan plan =
                job.request().archiveMissing() ? planner.plan(job, files) : MissingFilePlanner.Plan.NOTHING;
        // After an interruption, the documents that it has created itself would count among those that it keeps.
        if (job.progress().done == 0
                && !job.request().dryRun()
                && plan.exceeds(job.request().maxArchived())) {
            refuse(job, plan);
            return;
        }
        while (job.progress().done < files.size()) {
            List<Function<ImportStep, FileImporter.Result>> writes = nextBatch(files, job.progress().done).stream()
                    .map(file -> fileImporter.prepare(job, file, zipped))
                    .toList();
            commit(job, ImportView.Status.RUNNING, step -> {
                writes.forEach(write -> {
                    var _ = write.apply(step);
                });
                job.progress().done += writes.size();
            });
        }
        if (!job.request().dryRun()) {
            plan.archived()
                    .forEach(document -> commit(job, ImportView.Status.RUNNING, step -> archive(job, step, document)));
        }
        commit(job, ImportView.Status.DONE, step -> {
            if (job.request().dryRun()) {
                reportAll(step, plan.archived(), ImportChange.Outcome.ARCHIVED);
            }
            plan.left().forEach(step::report);
            skipped.forEach(step::report);
        });
    }

    private void refuse(ImportJob job, MissingFilePlanner.Plan plan) {
        int count = plan.archived().size();
        job.progress().error =
                "Nothing was changed, since this would archive %d of the %d documents that earlier imports made. If these are the right files, import them again with max_archived at %d."
                        .formatted(count, count + plan.others() + plan.left().size(), count);
        commit(
                job,
                ImportView.Status.FAILED,
                step -> reportAll(step, plan.archived(), ImportChange.Outcome.WOULD_ARCHIVE));
    }

    static void reportAll(ImportStep step, List<ProvenanceRepository.Imported> all, ImportChange.Outcome outcome) {
        all.forEach(document -> step.report(new ImportChange(document.id(), document.name(), outcome, null)));
    }

    /** Small files share a transaction, but not for so long that other writers notice. */
    private static List<ImportFile> nextBatch(List<ImportFile> files, int start) {
        List<ImportFile> small = files.subList(start, files.size()).stream()
                .takeWhile(ImportFile::isSmall)
                .limit(BATCH)
                .toList();
        return small.isEmpty() ? List.of(files.get(start)) : small;
    }

    /** One that has changed since the plan was made stays. */
    void archive(ImportJob job, ImportStep step, ProvenanceRepository.Imported planned) {
        Document document = documents.findById(planned.id());
        if (document == null || document.view().archived()) {
            return;
        }
        if (document.version() != planned.version()) {
            step.report(MissingFilePlanner.edited(planned));
            return;
        }
        DocumentState present = documents.state(document);
        editor.change(step.folder, document, present, present.archived(true), job.author());
        provenance.noteArchived(document);
        step.written.add(document);
        reportAll(step, List.of(planned), ImportChange.Outcome.ARCHIVED);
    }

    void commit(ImportJob job, ImportView.Status status, Consumer<ImportStep> work) {
        List<Document> written = folders.withLock(job.claim().folder(), true, folder -> {
            ImportStep step = new ImportStep(folder, job.progress());
            work.accept(step);
            imports.save(job.claim(), status, job.progress());
            changes.add(job.claim(), step.changes);
            return step.written;
        });
        written.forEach(indexer::await);
    }
}
