package qbash.memory.document;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.runtime.storage.Sql;

/** Which version of each large document is indexed, which one should be, and who is at work on that. */
@Singleton
class IndexProgressRepository {
    private static final String LEASE = "now() + interval '30 seconds'";
    private static final String FREE =
            "indexed_version < due_version and (leased_until is null or leased_until < now())";

    /** The end of a document, from the start of a segment. {@code overlap} is the folded text just before it. */
    record Tail(int position, String context, String overlap, String text) {}

    /** A version to index. Unless it was {@code rewritten}, only its tail differs from the indexed one. */
    record Target(
            int number,
            String name,
            String language,
            int version,
            boolean archived,
            int characters,
            boolean rewritten,
            int tailPosition,
            String tailContext,
            String tailOverlap,
            String tailText) {

        Tail tail() {
            return new Tail(tailPosition, tailContext, tailOverlap, tailText);
        }
    }

    private final Sql sql;

    IndexProgressRepository(Sql sql) {
        this.sql = sql;
    }

    /** Call in the transaction that changes the document. */
    void markDue(Document document, boolean rewritten) {
        sql.update("""
                insert into segmented_index as i values (?1, ?2, ?3, ?3) on conflict (document_id) do update
                set due_version = ?3, rewritten_version = case when ?4 then ?3 else i.rewritten_version end,
                    indexed_version = least(i.indexed_version, ?3 - 1)
                """, document.id, document.organizationId, document.version, rewritten);
    }

    /** For when the appended text is no longer kept apart. */
    void startOverIfBehind(UUID documentId) {
        sql.update(
                "update segmented_index set rewritten_version = due_version where document_id = ?1 and indexed_version < due_version",
                documentId);
    }

    boolean isBehind(UUID documentId, int version) {
        return sql.find(
                        Boolean.class,
                        "select indexed_version < least(due_version, ?2) from segmented_index where document_id = ?1",
                        documentId,
                        version)
                .orElse(false);
    }

    /** Those that are behind, with nobody at work on them. */
    List<DocumentKey> abandoned() {
        return sql.list(
                DocumentKey.class,
                "select d.organization_id, folder_id, id from segmented_index join document d on id = document_id where "
                        + FREE);
    }

    /** False if it is up to date, or someone else is at work on it. */
    boolean claim(UUID documentId, UUID claim) {
        return sql.update(
                        "update segmented_index set claim = ?2, leased_until = %s where document_id = ?1 and %s"
                                .formatted(LEASE, FREE),
                        documentId,
                        claim)
                > 0;
    }

    Optional<Target> target(UUID documentId) {
        return sql.find(Target.class, """
                select number, name, (select language from folder f where f.id = folder_id),
                    version, archived, characters, rewritten_version > indexed_version,
                    tail_position, tail_context, tail_overlap, tail_text || coalesce((
                        select string_agg(text, '' order by a.version) from appended_text a
                        where a.document_id = id and a.version > indexed_version), '')
                from segmented_index join document on id = document_id where id = ?1
                """, documentId);
    }

    /** Fails, and with it the transaction around it, if someone has taken over or the document is gone. */
    void renew(UUID documentId, UUID claim) {
        int renewed = sql.update(
                "update segmented_index set leased_until = " + LEASE + " where document_id = ?1 and claim = ?2",
                documentId,
                claim);
        if (renewed == 0) {
            throw new QbashException(ErrorCode.LEASE_LOST, "Its indexing has been taken over, or it has been deleted.");
        }
    }

    void finish(UUID documentId, int version, Tail tail) {
        sql.update("""
                update segmented_index set indexed_version = ?2, claim = null, leased_until = null,
                    tail_position = ?3, tail_context = ?4, tail_overlap = ?5, tail_text = ?6
                where document_id = ?1
                """, documentId, version, tail.position(), tail.context(), tail.overlap(), tail.text());
    }
}
