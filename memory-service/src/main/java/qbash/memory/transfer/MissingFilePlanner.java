package qbash.memory.transfer;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileKind;
import qbash.memory.document.DocumentLimits;
import qbash.memory.document.DocumentRepository;

/** Works out what {@code archive_missing} would do, before the import changes anything. */
@Singleton
class MissingFilePlanner {
    private static final int FILES_PER_LEASE = 200;

    /** {@code others} counts the documents of earlier imports that this one has too. */
    record Plan(List<ProvenanceRepository.Imported> archived, List<ImportChange> left, int others) {
        static final Plan NOTHING = new Plan(List.of(), List.of(), 0);

        boolean exceeds(@Nullable Integer maxArchived) {
            return archived.size() > requireNonNullElse(maxArchived, others);
        }
    }

    private final ProvenanceRepository provenance;
    private final DocumentRepository documents;
    private final DocumentLimits limits;
    private final ImportRepository imports;

    MissingFilePlanner(
            ProvenanceRepository provenance,
            DocumentRepository documents,
            DocumentLimits limits,
            ImportRepository imports) {
        this.provenance = provenance;
        this.documents = documents;
        this.limits = limits;
        this.imports = imports;
    }

    Plan plan(ImportJob job, List<ImportFile> files) {
        List<ProvenanceRepository.Imported> earlier =
                provenance.ofZips(job.claim().folder(), job.request().prefixOrNone());
        if (earlier.isEmpty()) {
            return Plan.NOTHING;
        }
        Set<String> names = new HashSet<>();
        Map<String, String> unreadable = new HashMap<>();
        for (int index = 0; index < files.size(); index++) {
            ImportFile file = files.get(index);
            try {
                names.add(
                        file.kind() == FileKind.MARKDOWN
                                ? job.nameOf(file, file.read(job.parser(), limits))
                                : job.nameOf(file));
            } catch (IOException | QbashException failure) {
                names.add(job.nameOf(file));
                unreadable.put(file.path(), job.nameOf(file));
            }
            if (index % FILES_PER_LEASE == 0) {
                imports.save(job.claim(), ImportView.Status.RUNNING, job.progress());
            }
        }
        List<ProvenanceRepository.Imported> missing = earlier.stream()
                .filter(document -> !names.contains(document.givenName())
                        && !names.contains(document.name())
                        && !unreadable.containsKey(document.path()))
                .toList();
        boolean namesUnknown = hasUnknownFile(unreadable, earlier);
        return planFor(
                job,
                missing,
                earlier.size() - missing.size(),
                document -> namesUnknown && mayBeNamedByFrontMatter(job, document));
    }

    /** For the documents of a source whose files are gone. */
    Plan planFor(ImportJob job, Collection<UUID> documentIds, int others) {
        return planFor(job, provenance.among(job.claim().folder(), documentIds), others, _ -> false);
    }

    private Plan planFor(
            ImportJob job,
            List<ProvenanceRepository.Imported> missing,
            int others,
            Predicate<ProvenanceRepository.Imported> mayHaveFailed) {
        List<ProvenanceRepository.Imported> archived = new ArrayList<>();
        List<ImportChange> left = new ArrayList<>();
        for (ProvenanceRepository.Imported document : missing) {
            if (mayHaveFailed.test(document)) {
                left.add(new ImportChange(
                        document.id(), document.name(), ImportChange.Outcome.KEPT, "Its file may be one that failed."));
            } else if (!job.request().overwrites(document.name()) && isEdited(document)) {
                left.add(edited(document));
            } else {
                archived.add(document);
            }
        }
        return new Plan(archived, left, others);
    }

    static ImportChange edited(ProvenanceRepository.Imported document) {
        return new ImportChange(
                document.id(),
                document.name(),
                ImportChange.Outcome.CONFLICT,
                "Its file is gone, but someone has changed it since the last import.");
    }

    /** Whether one of these files, by path with its name, belongs to no known document. Its front matter may name any. */
    private static boolean hasUnknownFile(Map<String, String> unreadable, List<ProvenanceRepository.Imported> earlier) {
        Set<String> paths = earlier.stream()
                .map(ProvenanceRepository.Imported::path)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        Set<String> names =
                earlier.stream().map(ProvenanceRepository.Imported::givenName).collect(Collectors.toSet());
        return unreadable.entrySet().stream()
                .anyMatch(file -> !paths.contains(file.getKey()) && !names.contains(file.getValue()));
    }

    private static boolean mayBeNamedByFrontMatter(ImportJob job, ProvenanceRepository.Imported document) {
        return document.path() == null
                || !document.givenName().equals(job.request().prefixOrNone() + FileNames.nameOf(document.path()));
    }

    /** Metadata does not count, or a task that tags every document would keep them all. */
    private boolean isEdited(ProvenanceRepository.Imported document) {
        return document.restored()
                || !document.name().equals(document.givenName())
                || (document.version() != document.fileVersion()
                        && !documents
                                .content(document.id(), document.version())
                                .equals(documents.content(document.id(), document.fileVersion())));
    }
}
