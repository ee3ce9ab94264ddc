package qbash.memory.source;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A vendor's drive, which says what has changed since a cursor. */
interface ChangeFeed {
    /** Brings the tree up to date, from the start if it has no cursor or that has expired, and gives the source's files. */
    List<SourceFile> list(FileTree tree) throws IOException;

    /** A feed that repeats itself would never end. */
    static void requireNew(Set<String> seen, String cursor) {
        if (cursor.isEmpty() || !seen.add(cursor) || seen.size() > SourceFile.MAX_PER_SOURCE) {
            throw SourceClient.unexpected();
        }
    }
}
