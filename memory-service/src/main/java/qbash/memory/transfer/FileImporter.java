package qbash.memory.transfer;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.memory.document.Document;
import qbash.memory.document.DocumentEditor;
import qbash.memory.document.DocumentLimits;
import qbash.memory.document.DocumentRepository;
import qbash.memory.document.DocumentState;

/** Creates or updates the document of one imported file. */
@Singleton
class FileImporter {
    private final DocumentRepository documents;
    private final DocumentLimits limits;
    private final DocumentEditor editor;
    private final ProvenanceRepository provenance;

    /** What became of a file. It has one of the two. */
    record Result(@Nullable ImportChange change, @Nullable String failure) {}

    /** A file that has been read. {@code name} is the one that it gives its document. */
    private record PreparedFile(ImportFile file, String name, String digest, ParsedFile parsed, boolean zipped) {}

    FileImporter(
            DocumentRepository documents,
            DocumentLimits limits,
            DocumentEditor editor,
            ProvenanceRepository provenance) {
        this.documents = documents;
        this.limits = limits;
        this.editor = editor;
        this.provenance = provenance;
    }

    /** Reads the file while others may write. What it returns is done under the folder's lock. */
    Function<ImportStep, Result> prepare(ImportJob job, ImportFile file, boolean zipped) {
        try {
            String digest = file.digest(limits);
            ParsedFile parsed = read(job, file, digest);
            PreparedFile prepared = new PreparedFile(file, job.nameOf(file, parsed), digest, parsed, zipped);
            limits.check(newState(prepared));
            return step -> apply(job, step, prepared);
        } catch (IOException damaged) {
            return _ -> fail(job, file, "The file is damaged.");
        } catch (QbashException failure) {
            if (failure.code().isTemporary() || failure.code().category() == ErrorCode.Category.INTERNAL) {
                throw failure;
            }
            return _ -> fail(job, file, failure.getMessage());
        }
    }

    private static Result fail(ImportJob job, ImportFile file, String reason) {
        job.progress().fail(file.path(), reason);
        return new Result(null, reason);
    }

    private static Result report(ImportStep step, ImportChange change) {
        step.report(change);
        return new Result(change, null);
    }

    /** A file that is as it was is not parsed again. */
    private ParsedFile read(ImportJob job, ImportFile file, String digest) throws IOException {
        Optional<ProvenanceRepository.Source> same = file.isSlow()
                ? provenance
                        .find(job.claim().folder(), job.nameOf(file))
                        .filter(source -> source.digest().equals(digest))
                : Optional.empty();
        if (same.isPresent()) {
            return ParsedFile.of(
                    documents.content(same.get().documentId(), same.get().version()));
        }
        ParsedFile parsed = file.read(job.parser(), limits);
        return parsed.metadata() == null && file.address() == null
                ? parsed
                : new ParsedFile(parsed.name(), parsed.content(), metadataOf(parsed, file), parsed.warning());
    }

    private static DocumentState newState(PreparedFile prepared) {
        return new DocumentState(
                prepared.name(), prepared.parsed().content(), metadataOf(prepared.parsed(), prepared.file()), false);
    }

    private static JsonText metadataOf(ParsedFile parsed, ImportFile file) {
        JsonText own = requireNonNullElse(parsed.metadata(), DocumentState.NO_METADATA);
        return file.address() == null
                ? own
                : JsonText.of(DocumentState.tree(own).put("url", file.address().toString()));
    }

    private Result apply(ImportJob job, ImportStep step, PreparedFile prepared) {
        ProvenanceRepository.Source source =
                provenance.find(step.folder.key(), prepared.name()).orElse(null);
        Document document = source == null
                ? documents.named(step.folder.key(), prepared.name()).orElse(null)
                : documents.findById(source.documentId());
        if (!job.givenNames().add(prepared.name())
                || (source != null && job.claim().id().equals(source.importId()))) {
            return fail(
                    job,
                    prepared.file(),
                    "Another file has given the document '%s' already.".formatted(prepared.name()));
        }
        Optional.ofNullable(prepared.parsed().warning())
                .ifPresent(warning -> job.progress().warn(prepared.file().path(), warning));
        return document == null ? create(job, step, prepared) : update(job, step, prepared, document, source);
    }

    private Result create(ImportJob job, ImportStep step, PreparedFile prepared) {
        UUID id = null;
        if (!job.request().dryRun()) {
            Document document = editor.create(step.folder, newState(prepared), job.author());
            id = document.id();
            step.written.add(document);
            provenance.note(
                    step.folder,
                    id,
                    prepared.name(),
                    prepared.digest(),
                    document.version(),
                    prepared.parsed().metadata());
            noteSeen(job, prepared, id);
        }
        return report(step, new ImportChange(id, prepared.name(), ImportChange.Outcome.CREATED, null));
    }

    private Result update(
            ImportJob job,
            ImportStep step,
            PreparedFile prepared,
            Document document,
            ProvenanceRepository.@Nullable Source source) {
        DocumentState present = documents.state(document);
        ThreeWayMerge merge = ThreeWayMerge.of(
                present,
                prepared.parsed(),
                source == null ? null : baseOf(source, document, present),
                job.request().overwrites(present.name()));
        if (merge.outcome() == ImportChange.Outcome.UPDATED) {
            try {
                limits.check(merge.next());
            } catch (QbashException together) {
                return fail(job, prepared.file(), together.getMessage());
            }
        }
        Result result = report(step, new ImportChange(document.id(), present.name(), merge.outcome(), merge.reason()));
        if (job.request().dryRun()) {
            return result;
        }
        if (editor.change(step.folder, document, present, merge.next(), job.author())) {
            step.written.add(document);
        }
        // A document that someone wrote stays theirs, even if a file happens to say the same.
        boolean follows = merge.outcome() != ImportChange.Outcome.CONFLICT
                && (source != null || job.request().overwrites(present.name()));
        if (follows) {
            int version = source == null
                            || merge.next().content().equals(prepared.parsed().content())
                    ? document.version()
                    : source.version();
            provenance.note(
                    step.folder,
                    document.id(),
                    prepared.name(),
                    prepared.digest(),
                    version,
                    prepared.parsed().metadata());
        }
        if (follows || source != null) {
            noteSeen(job, prepared, document.id());
        }
        return result;
    }

    /** Has a document follow its file to another name and address. False if it follows no file, or that name is taken. */
    boolean move(ImportJob job, ImportStep step, String formerName, String name, URI address) {
        FolderKey folder = step.folder.key();
        Optional<ProvenanceRepository.Source> source = provenance.find(folder, formerName);
        boolean taken = !name.equals(formerName)
                && (provenance.find(folder, name).isPresent()
                        || documents.named(folder, name).isPresent());
        if (source.isEmpty() || taken || name.length() > DocumentLimits.MAX_NAME_LENGTH) {
            return false;
        }
        Document document = documents.findById(source.get().documentId());
        DocumentState present = documents.state(document);
        DocumentState next = new DocumentState(
                present.name().equals(formerName) ? name : present.name(),
                present.content(),
                present.merged(JsonText.of(Map.of("url", address.toString()))),
                present.archived());
        if (editor.change(step.folder, document, present, next, job.author())) {
            step.written.add(document);
        }
        provenance.noteMoved(document.id(), name, address);
        return true;
    }

    private ThreeWayMerge.Base baseOf(ProvenanceRepository.Source source, Document document, DocumentState present) {
        DocumentState imported =
                source.version() == document.version() ? present : documents.state(document, source.version());
        return new ThreeWayMerge.Base(
                imported.content(),
                source.metadata() == null ? imported.metadata() : new JsonText(source.metadata()),
                source.archivedVersion() != null && source.archivedVersion() == document.version());
    }

    private void noteSeen(ImportJob job, PreparedFile prepared, UUID documentId) {
        if (prepared.zipped()) {
            provenance.seen(
                    documentId,
                    job.claim().id(),
                    job.request().prefixOrNone(),
                    prepared.file().path());
        }
    }
}
