package qbash.memory.model;

import ai.djl.engine.EngineException;
import ai.onnxruntime.OrtException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.network.OutboundNetwork;

/** Gets the model when it is first needed, and tries again a while after that has failed. */
@Singleton
public class EmbedderProvider {
    private static final Duration LOAD_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration RETRY_DELAY = Duration.ofSeconds(10);

    private final ModelSettings settings;
    private final OutboundNetwork network;
    private @Nullable CompletableFuture<Embedder> loading;
    private volatile Instant retryAt = Instant.MIN;

    EmbedderProvider(ModelSettings settings, OutboundNetwork network) {
        this.network = network;
        this.settings = settings;
    }

    /** Fails with {@link ErrorCode#MODEL_UNAVAILABLE} and the reason. */
    public Embedder require() {
        try {
            CompletableFuture<Embedder> attempt = attempt();
            return (attempt.isDone() ? attempt : attempt.copy().orTimeout(LOAD_TIMEOUT.toSeconds(), TimeUnit.SECONDS))
                    .join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof TimeoutException
                    ? EmbeddingModel.unavailable("it is still being fetched. Try again shortly.")
                    : QbashException.from(failure);
        }
    }

    private synchronized CompletableFuture<Embedder> attempt() {
        if (loading == null
                || (loading.isCompletedExceptionally() && Instant.now().isAfter(retryAt))) {
            loading = CompletableFuture.supplyAsync(
                    this::load, Thread.ofPlatform().daemon()::start);
        }
        return loading;
    }

    private Embedder load() {
        try {
            if (settings.model().equals("none")) {
                throw EmbeddingModel.unavailable(
                        "the operator has set QBASH_EMBEDDINGS_MODEL to none. Keyword search works.");
            }
            return new Embedder(
                    settings.url().isPresent()
                            ? new RemoteModel(settings.url().get(), settings, network)
                            : new LocalModel(ModelFiles.obtain(settings, network), settings),
                    settings);
        } catch (IOException | OrtException | EngineException | IllegalArgumentException | LinkageError failure) {
            throw EmbeddingModel.unavailable("it could not be loaded (%s).".formatted(failure.getMessage()));
        } finally {
            retryAt = Instant.now().plus(RETRY_DELAY);
        }
    }
}
