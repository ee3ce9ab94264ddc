package qbash.memory.search;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.text.LinearPatterns;
import qbash.contracts.text.Window;
import qbash.memory.document.DocumentRepository;
import qbash.memory.storage.Page;
import qbash.runtime.budget.Budget;
import qbash.runtime.budget.LargeJson;

/** Reads a folder's documents in order of name, for the lines that match a regular expression. RE2 takes linear time. */
@Singleton
public class LineSearch {

    private static final int PAGE_SIZE = 100;
    private static final int MAX_SHOWN = 240;
    private static final int SHOWN_BEFORE_A_MATCH = 80;
    /** After this long, a call gives what it has found, with a cursor. */
    private static final Duration TURN = Duration.ofSeconds(10);

    public record Request(
            String pattern,
            @Nullable String name,
            @Nullable JsonText metadata,
            @Nullable String cursor) {}

    public record Line(UUID memoryId, String name, int line, int offset, String text) {}

    /** The next line to read. */
    private record Position(String name, int line) {

        static Position parse(String text) {
            int colon = text.indexOf(':');
            return new Position(text.substring(colon + 1), Integer.parseInt(text.substring(0, Math.max(0, colon))));
        }

        String cursor() {
            return Page.cursorAt(line + ":" + name);
        }
    }

    private final DocumentRepository documents;

    LineSearch(DocumentRepository documents) {
        this.documents = documents;
    }

    public Page<Line> search(FolderKey folder, Request request, Budget.Reservation reservation) {
        Scan scan = new Scan(LinearPatterns.compile(request.pattern()));
        Position from =
                request.cursor() == null ? new Position("", 1) : Page.position(request.cursor(), Position::parse);
        String last = null;
        while (true) {
            List<DocumentRepository.Text> batch =
                    documents.texts(folder, request.name(), request.metadata(), from.name(), last);
            for (DocumentRepository.Text document : batch) {
                Optional<Position> stopped = scan.read(
                        document,
                        contentOf(document, reservation),
                        document.name().equals(from.name()) ? from.line() : 1);
                if (stopped.isPresent()) {
                    return new Page<>(scan.found, stopped.get().cursor());
                }
            }
            if (batch.isEmpty()) {
                return new Page<>(scan.found, null);
            }
            last = batch.getLast().name();
        }
    }

    private String contentOf(DocumentRepository.Text document, Budget.Reservation reservation) {
        if (document.content() != null) {
            return document.content();
        }
        reservation.resize(LargeJson.weight(document.bytes(), 0));
        return documents.content(document.id(), document.version());
    }

    private static final class Scan {

        private final List<Line> found = new ArrayList<>();
        private final long deadline = System.nanoTime() + TURN.toNanos();
        private final Matcher matcher;

        Scan(Pattern pattern) {
            this.matcher = pattern.matcher("");
        }

        /** Gives where to go on, if the page is full or the time is up. */
        Optional<Position> read(DocumentRepository.Text document, String content, int firstLine) {
            int offset = 0;
            int number = 1;
            for (int start = 0; start < content.length(); number++) {
                int next = content.indexOf('\n', start) + 1;
                String whole = content.substring(start, next == 0 ? content.length() : next);
                String line = whole.substring(0, whole.length() - (whole.endsWith("\r\n") ? 2 : next == 0 ? 0 : 1));
                if (number >= firstLine) {
                    boolean late = System.nanoTime() > deadline;
                    if (late || matcher.reset(line).find()) {
                        if (late || found.size() == PAGE_SIZE) {
                            return Optional.of(new Position(document.name(), number));
                        }
                        found.add(shown(document, number, offset, line));
                    }
                }
                offset += whole.codePointCount(0, whole.length());
                start += whole.length();
            }
            return Optional.empty();
        }

        private Line shown(DocumentRepository.Text document, int number, int offset, String line) {
            int skipped = line.length() <= MAX_SHOWN
                    ? 0
                    : Math.max(0, line.codePointCount(0, matcher.start()) - SHOWN_BEFORE_A_MATCH);
            return new Line(
                    document.id(),
                    document.name(),
                    number,
                    offset + skipped,
                    Window.of(line, skipped, MAX_SHOWN).text());
        }
    }
}
