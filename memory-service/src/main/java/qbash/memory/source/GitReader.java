package qbash.memory.source;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.TransportConfigCallback;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.api.errors.JGitInternalException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.SubmoduleConfig;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.treewalk.TreeWalk;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileKind;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Urls;
import qbash.memory.document.DocumentLimits;

/** The files of a branch's latest commit. Nothing is checked out, and no hook or submodule is followed. */
final class GitReader implements SourceReader {
    private static final long MAX_FETCHED_BYTES = 512 << 20;
    private static final String FOLLOWED = "refs/heads/followed";

    private final SourceClient client;
    private final FolderSource.Git source;
    private final GitCache cache;
    private final String cacheKey;
    private final Repository repository;
    private final List<InputStream> answers = new ArrayList<>();
    private long fetchedBytes;
    private boolean listed;

    GitReader(SourceClient client, FolderSource.Git source, GitCache cache, FolderKey folder) throws IOException {
        this.client = client;
        this.source = source;
        this.cache = cache;
        this.cacheKey = folder.folderId() + " " + source.url();
        this.repository = cache.take(cacheKey);
    }

    @Override
    public boolean hasMore() {
        return !listed;
    }

    @Override
    public List<SourceFile> read() {
        try {
            List<SourceFile> files = filesOf(fetch());
            listed = true;
            return files;
        } catch (GitAPIException | IOException | JGitInternalException failure) {
            Throwable cause = ExceptionUtils.getThrowableList(failure).getLast();
            throw cause instanceof QbashException own
                    ? own
                    : new QbashException(
                            ErrorCode.UPSTREAM_FAILED,
                            "The repository cannot be fetched: "
                                    + StoredText.clean(String.valueOf(cause.getMessage()), 300));
        }
    }

    /** Returns the branch's name. */
    private String fetch() throws GitAPIException {
        TransportConfigCallback throughClient = transport ->
                ((TransportHttp) transport).setHttpConnectionFactory(GitConnection.factory(client, this::meter));
        String wanted = source.branch() == null ? Constants.HEAD : Constants.R_HEADS + source.branch();
        if (!Repository.isValidRefName(wanted) && source.branch() != null) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "'%s' is no name that a branch can have.".formatted(source.branch()));
        }
        Ref fetched = Git.wrap(repository)
                .fetch()
                .setRemote(source.url())
                .setRefSpecs(new RefSpec().setForceUpdate(true).setSourceDestination(wanted, FOLLOWED))
                .setDepth(1)
                .setTagOpt(TagOpt.NO_TAGS)
                .setRecurseSubmodules(SubmoduleConfig.FetchRecurseSubmodulesMode.NO)
                .setTransportConfigCallback(throughClient)
                .call()
                .getAdvertisedRef(wanted);
        return Repository.shortenRefName(fetched.getTarget().getName());
    }

    private InputStream meter(InputStream answer) {
        answers.add(answer);
        return new ProxyInputStream(answer) {
            @Override
            protected void afterRead(int count) {
                fetchedBytes += Math.max(0, count);
                if (fetchedBytes > MAX_FETCHED_BYTES) {
                    throw new QbashException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The repository's latest commit is over the limit of %s."
                                    .formatted(Sizes.describe(MAX_FETCHED_BYTES)));
                }
            }
        };
    }

    private List<SourceFile> filesOf(String branch) throws IOException {
        String directory = requireNonNullElse(source.path(), "").replaceAll("^/+|/+$", "");
        ObjectId root = repository.resolve(FOLLOWED + ":" + directory);
        if (root == null || repository.open(root).getType() != Constants.OBJ_TREE) {
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED, "The branch has no directory '%s'.".formatted(directory));
        }
        // GitHub, GitLab and Gitea all show a file at such an address.
        String web = "%s/blob/%s/%s"
                .formatted(
                        source.url().replaceFirst("(\\.git)?/*$", ""),
                        encodePath(branch),
                        directory.isEmpty() ? "" : encodePath(directory) + "/");
        List<SourceFile> files = new ArrayList<>();
        try (TreeWalk walk = new TreeWalk(repository)) {
            walk.addTree(root);
            for (int entries = 0; walk.next(); entries++) {
                if (entries == SourceFile.MAX_PER_SOURCE) {
                    throw SourceFile.tooMany();
                }
                if (!walk.isSubtree()) {
                    files.add(toFile(walk, web));
                } else if (!FileKind.isHidden(walk.getNameString())
                        && walk.getPathLength() < DocumentLimits.MAX_NAME_LENGTH) {
                    walk.enterSubtree();
                }
            }
        }
        return files;
    }

    /** A link or a submodule has no text. */
    private SourceFile toFile(TreeWalk entry, String web) {
        ObjectId blob = entry.getObjectId(0);
        Optional<FileKind> kind = FileKind.of(entry.getNameString())
                .filter(_ -> (entry.getRawMode(0) & FileMode.TYPE_MASK) == FileMode.TYPE_FILE);
        IOSupplier<SourceFile.Content> content = () -> {
            ObjectLoader loader = repository.open(blob);
            return new SourceFile.Content(kind.orElseThrow(), loader.getSize(), loader::openStream, null);
        };
        return new SourceFile(
                entry.getPathString(),
                blob.name() + kind.map(FileKind::name).orElse(""),
                blob.name(),
                Urls.parse(web + encodePath(entry.getPathString())).orElseThrow(),
                List.of(),
                kind.isPresent() ? content : null);
    }

    private static String encodePath(String path) {
        return Urls.encode(path).replace("%2F", "/");
    }

    @Override
    public void close() {
        answers.forEach(IOUtils::closeQuietly);
        repository.close();
        if (listed) {
            cache.keep(cacheKey, repository.getDirectory().toPath());
        } else {
            FileUtils.deleteQuietly(repository.getDirectory());
        }
    }
}
