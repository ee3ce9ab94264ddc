package qbash.gateway.served;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import qbash.common.operation.PackageKey;
import qbash.common.tracing.CurrentSpan;
import qbash.gateway.backend.RegistryClient;

/** Packages by version. An entry is never stale, because a change makes admissions name another. */
@Singleton
public class PackageCache {
    private static final int MAX_TOOLS = 200_000;
    private static final Duration IDLE = Duration.ofMinutes(2);

    private final AsyncLoadingCache<PackageKey, LoadedPackage> packages;

    PackageCache(RegistryClient registry) {
        this.packages = Caffeine.newBuilder()
                .expireAfterAccess(IDLE)
                .maximumWeight(MAX_TOOLS)
                .weigher((PackageKey _, LoadedPackage loaded) ->
                        1 + loaded.definition().tools().size())
                .buildAsync((key, _) -> registry.resolve(key)
                        .map(LoadedPackage::new)
                        .toCompletionStage()
                        .toCompletableFuture());
    }

    public Future<LoadedPackage> get(PackageKey key) {
        return CurrentSpan.rejoin(Future.fromCompletionStage(packages.get(key)));
    }
}
