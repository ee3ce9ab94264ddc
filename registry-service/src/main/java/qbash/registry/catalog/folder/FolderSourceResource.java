package qbash.registry.catalog.folder;

import io.smallrye.common.annotation.RunOnVirtualThread;
import java.util.List;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSourceApi;

@RunOnVirtualThread
public class FolderSourceResource implements FolderSourceApi {
    private final FolderSourceService sources;

    FolderSourceResource(FolderSourceService sources) {
        this.sources = sources;
    }

    @Override
    public List<Plan> list(FolderKey folder) {
        return sources.plans(folder);
    }
}
