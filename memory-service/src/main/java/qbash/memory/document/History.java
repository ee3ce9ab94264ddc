package qbash.memory.document;

import jakarta.inject.Singleton;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.storage.Sql;
import qbash.memory.storage.Page;

/** The earlier versions of documents. */
@Singleton
class History {
    private static final int PAGE_SIZE = 200;

    private final Sql sql;

    History(Sql sql) {
        this.sql = sql;
    }

    /** Call before the change is written. Content that the next version begins with is not kept twice. */
    void keep(Document document, State next) {
        sql.update(
                """
                insert into document_version
                select id, version, organization_id, name, case when not ?2 then content end, ?3, metadata, archived, updated_at, updated_by
                from document where id = ?1
                """,
                document.id,
                next.content().startsWith(document.content),
                document.content.codePointCount(0, document.content.length()));
    }

    /** Newest first, from the present one. */
    Page<DocumentView> list(Document document, @Nullable String cursor) {
        int before = cursor == null ? document.version : Page.position(cursor, Integer::parseInt);
        Stream<DocumentView> earlier = sql
                .list(
                        DocumentView.Row.class,
                        "select document_id, %s from document_version where document_id = ?1 and version < ?2 order by version desc limit ?3"
                                .formatted(DocumentView.COLUMNS),
                        document.id,
                        before,
                        PAGE_SIZE + 1)
                .stream()
                .map(DocumentView.Row::view);
        return Page.of(
                Stream.concat(cursor == null ? Stream.of(document.view()) : Stream.of(), earlier)
                        .toList(),
                PAGE_SIZE,
                view -> Integer.toString(view.version()));
    }

    /** With its content. */
    DocumentView read(Document document, int version) {
        if (version == document.version) {
            return document.view().with(document.content);
        }
        DocumentView view = sql.find(
                        DocumentView.Row.class,
                        "select document_id, %s from document_version where document_id = ?1 and version = ?2"
                                .formatted(DocumentView.COLUMNS),
                        document.id,
                        version)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "The document has versions 1 to %d.".formatted(document.version)))
                .view();
        return view.with(sql.find(String.class, """
                        select left(coalesce(
                            (select content from document_version
                             where document_id = ?1 and version >= ?2 and content is not null order by version limit 1),
                            (select content from document where id = ?1)), characters)
                        from document_version where document_id = ?1 and version = ?2
                        """, document.id, version).orElse(""));
    }
}
