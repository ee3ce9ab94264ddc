package qbash.memory.source;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.transport.PackParser;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;

/** Keeps the repositories that were fetched lately, so that the next sync on this replica fetches only what is new. */
@Singleton
class GitCache {
    private static final long MAX_KIB = 1 << 20;

    /** Each fetch that brings something adds a pack. To start again is simpler than to repack. */
    private static final int MAX_PACK_FILES = 200;

    private final Cache<String, Path> idle = Caffeine.newBuilder()
            .maximumWeight(MAX_KIB)
            .<String, Path>weigher(
                    (_, directory) -> Math.toIntExact(1 + FileUtils.sizeOfDirectory(directory.toFile()) / 1024))
            .evictionListener((_, directory, _) ->
                    FileUtils.deleteQuietly(requireNonNull(directory).toFile()))
            .build();

    /** JGit would read the machine's own git settings, and run git to find them. */
    GitCache() {
        SystemReader.setInstance(new SystemReader.Delegate(SystemReader.getInstance()) {
            @Override
            public FileBasedConfig openUserConfig(Config parent, FS files) {
                return noSettings(files);
            }

            @Override
            public FileBasedConfig openSystemConfig(Config parent, FS files) {
                return noSettings(files);
            }

            @Override
            public FileBasedConfig openJGitConfig(Config parent, FS files) {
                return noSettings(files);
            }
        });
        FS.FileStoreAttributes.setBackground(true);
    }

    private static FileBasedConfig noSettings(FS files) {
        return new FileBasedConfig(null, files) {
            @Override
            public void load() {}

            @Override
            public void save() {}

            @Override
            public boolean isOutdated() {
                return false;
            }
        };
    }

    /** A bare repository, which may be new. It is the caller's until they {@link #keep} it or delete it. */
    Repository take(String key) throws IOException {
        Path kept = idle.asMap().remove(key);
        Repository repository = new LimitedRepository(kept == null ? Files.createTempDirectory("qbash-git-") : kept);
        if (kept == null) {
            repository.create(true);
        }
        return repository;
    }

    void keep(String key, Path directory) {
        String[] packs = directory.resolve("objects/pack").toFile().list();
        if (packs == null || packs.length > MAX_PACK_FILES || idle.asMap().putIfAbsent(key, directory) != null) {
            FileUtils.deleteQuietly(directory.toFile());
        }
    }

    void clear(@Observes ShutdownEvent event) {
        idle.asMap().values().forEach(directory -> FileUtils.deleteQuietly(directory.toFile()));
    }

    /** A few bytes of a pack can stand for an object that is larger than the heap. */
    private static final class LimitedRepository extends FileRepository {
        LimitedRepository(Path directory) throws IOException {
            super(new FileRepositoryBuilder()
                    .setGitDir(directory.toFile())
                    .setBare()
                    .setup());
        }

        @Override
        public ObjectInserter newObjectInserter() {
            ObjectInserter inserter = super.newObjectInserter();
            return new ObjectInserter.Filter() {
                @Override
                protected ObjectInserter delegate() {
                    return inserter;
                }

                @Override
                public PackParser newPackParser(InputStream pack) throws IOException {
                    PackParser parser = super.newPackParser(pack);
                    parser.setMaxObjectSizeLimit(SourceFile.MAX_BYTES);
                    return parser;
                }
            };
        }
    }
}
