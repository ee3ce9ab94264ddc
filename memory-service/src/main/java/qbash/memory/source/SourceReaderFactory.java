package qbash.memory.source;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.memory.FolderSourceApi;
import qbash.contracts.service.Service;
import qbash.memory.text.DocumentParser;
import qbash.runtime.transport.ServiceClient;
import qbash.runtime.transport.ServiceClientFactory;

/** Opens the reader of each kind of source. */
@Singleton
public class SourceReaderFactory {
    private final ServiceClient tokenService;
    private final SourceRepository sources;
    private final GitCache repositories;

    SourceReaderFactory(ServiceClientFactory clients, SourceRepository sources, GitCache repositories) {
        this.tokenService = clients.connect(Service.TOKEN);
        this.sources = sources;
        this.repositories = repositories;
    }

    public SourceReader open(
            FolderKey folder, FolderSourceApi.Plan plan, List<SourceFile.Earlier> earlier, DocumentParser parser)
            throws IOException {
        FolderSource source = plan.source();
        SourceClient client = new SourceClient(tokenService, plan, parser.scratch("download"));
        if (source.website() != null) {
            return new WebsiteCrawler(client, source, earlier, parser);
        }
        if (source.git() != null) {
            return new GitReader(client, source.git(), repositories, folder);
        }
        ChangeFeed feed = source.googleDrive() != null
                ? new GoogleDriveFeed(client, source.googleDrive())
                : new MicrosoftDriveFeed(client, requireNonNullElse(source.sharepoint(), source.onedrive()));
        return new SourceReader() {
            private boolean listed;

            @Override
            public boolean hasMore() {
                return !listed;
            }

            // The cursor moves on at once. A file that this sync does not get to still differs from its record next
            // time.
            @Override
            public List<SourceFile> read() throws IOException {
                FileTree tree = sources.tree(folder, plan);
                List<SourceFile> files = feed.list(tree);
                sources.saveTree(folder, plan, tree);
                listed = true;
                return files;
            }
        };
    }
}
