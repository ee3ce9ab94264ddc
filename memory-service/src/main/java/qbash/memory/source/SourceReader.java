package qbash.memory.source;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Lists one source's files, for one sync. If it cannot list them all, it throws. */
public interface SourceReader extends Closeable {
    boolean hasMore();

    /** All of them at once, where a source can list them. A crawl gives a page at a time. */
    List<SourceFile> read() throws IOException;

    @Override
    default void close() throws IOException {}
}
