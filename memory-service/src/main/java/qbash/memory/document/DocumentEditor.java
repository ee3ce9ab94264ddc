package qbash.memory.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.event.MemoryChange;
import qbash.memory.change.ChangeOutbox;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.words.DeletedEntrySweeper;

/**
 * The only way in which documents change: with their history, their indexes and an event. Call it under the folder's lock,
 * and {@link SegmentIndexer#await} after that.
 */
@Singleton
@Transactional(Transactional.TxType.MANDATORY)
public class DocumentEditor {
    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final DocumentLimits limits;
    private final VersionRepository versions;
    private final DocumentIndexer documentIndexer;
    private final AppendedTextRepository appended;
    private final DeletedEntrySweeper sweeper;
    private final ChangeOutbox outbox;
    private final Event<ContentChanged> contentChanged;

    DocumentEditor(
            FolderRepository folders,
            DocumentRepository documents,
            DocumentLimits limits,
            VersionRepository versions,
            DocumentIndexer documentIndexer,
            AppendedTextRepository appended,
            DeletedEntrySweeper sweeper,
            ChangeOutbox outbox,
            Event<ContentChanged> contentChanged) {
        this.folders = folders;
        this.documents = documents;
        this.limits = limits;
        this.versions = versions;
        this.documentIndexer = documentIndexer;
        this.appended = appended;
        this.sweeper = sweeper;
        this.outbox = outbox;
        this.contentChanged = contentChanged;
    }

    public Document create(Folder folder, DocumentState state, Author author) {
        limits.check(state);
        requireFree(folder, state.name());
        Document document = new Document(folder, folders.nextNumber(folder), state, author);
        documents.persistAndFlush(document);
        documentIndexer.update(folder, document, state.content());
        publish(document, MemoryChange.Kind.CREATED, author);
        return document;
    }

    /** Returns false, and makes no version, if the document is so already. */
    public boolean change(Folder folder, Document document, DocumentState before, DocumentState next, Author author) {
        if (next.equals(before)) {
            return false;
        }
        limits.check(next);
        boolean renamed = !next.name().equals(before.name());
        if (renamed) {
            requireFree(folder, next.name());
        }
        String old = before.content();
        boolean rewritten = !next.content().equals(old);
        boolean reindex = rewritten || renamed || next.archived() != before.archived();
        versions.keep(document, next.content().startsWith(old), old.codePointCount(0, old.length()));
        if (rewritten) {
            if (document.hasAppendedText) {
                appended.delete(document.id);
            }
            document.replaceContent(next.content());
        }
        boolean wasMeasured = document.isMeasured();
        document.advance(next, author);
        if (!document.isSegmented() && old.length() > Document.LARGE) {
            document.segment(next.content());
        }
        documents.flush();
        if (reindex || document.isMeasured() != wasMeasured) {
            documentIndexer.update(folder, document, next.content());
        }
        if (rewritten || (next.archived() && !before.archived())) {
            contentChanged.fire(new ContentChanged(document.id, next.archived()));
        }
        publish(document, kindOf(before, next), author);
        return true;
    }

    /** A large document's content is neither read nor written. */
    void append(Folder folder, Document document, String text, Author author) {
        if (!document.isMeasured()) {
            DocumentState before = documents.state(document);
            change(folder, document, before, before.appending(text), author);
        } else if (!text.isEmpty()) {
            String added = DocumentState.onOwnLine(document.endsLine, text);
            limits.checkSize((long) document.bytes + added.getBytes(UTF_8).length);
            versions.keep(document, true, document.characters);
            document.append(added, author);
            documents.flush();
            appended.add(document, added);
            documentIndexer.followAppend(document);
            contentChanged.fire(new ContentChanged(document.id, document.archived));
            publish(document, MemoryChange.Kind.UPDATED, author);
        }
    }

    void delete(Folder folder, Document document, Author author) {
        if (documents.isLarge(document.id)) {
            sweeper.add(folder, document.id, document.number);
        } else {
            documentIndexer.remove(folder, document);
        }
        documents.delete(document);
        document.version++;
        publish(document, MemoryChange.Kind.DELETED, author);
    }

    private static MemoryChange.Kind kindOf(DocumentState before, DocumentState next) {
        if (before.archived() == next.archived()) {
            return MemoryChange.Kind.UPDATED;
        }
        return next.archived() ? MemoryChange.Kind.ARCHIVED : MemoryChange.Kind.UNARCHIVED;
    }

    private void requireFree(Folder folder, String name) {
        documents.named(folder.key(), name).ifPresent(holder -> {
            throw new QbashException(
                    ErrorCode.ALREADY_EXISTS,
                    "The folder already has %s document named '%s', with memory_id %s. %s that one, or choose another name."
                            .formatted(
                                    holder.archived ? "an archived" : "a",
                                    name,
                                    holder.id,
                                    holder.archived ? "Unarchive and update" : "Update"));
        });
    }

    private void publish(Document document, MemoryChange.Kind kind, Author author) {
        outbox.add(
                document.organizationId,
                new MemoryChange(
                        document.folderId,
                        document.id,
                        kind,
                        document.version,
                        author.memberId(),
                        author.executionId(),
                        author.depth()));
    }
}
