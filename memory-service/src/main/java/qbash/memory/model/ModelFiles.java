package qbash.memory.model;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import qbash.contracts.network.OutboundNetwork;

/** A model on disk. */
record ModelFiles(Path onnx, Path tokenizer) {
    private static final String DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
    private static final String TOKENIZER = "tokenizer.json";
    private static final Duration DOWNLOAD_TIME = Duration.ofMinutes(20);

    /** From the operator's folder, or else from the hub unless they have been fetched before. */
    static ModelFiles obtain(ModelSettings settings, OutboundNetwork network) {
        return settings.folder()
                .map(folder ->
                        new ModelFiles(present(folder.resolve(settings.file())), present(folder.resolve(TOKENIZER))))
                .orElseGet(() ->
                        new ModelFiles(fetch(settings, settings.file(), network), fetch(settings, TOKENIZER, network)));
    }

    private static Path present(Path file) {
        if (!Files.isReadable(file)) {
            throw EmbeddingModel.unavailable(
                    "%s cannot be read. An operator should check QBASH_EMBEDDINGS_FOLDER.".formatted(file));
        }
        return file;
    }

    private static Path fetch(ModelSettings settings, String file, OutboundNetwork network) {
        String revision = settings.revision()
                .orElse(settings.model().equals(ModelSettings.DEFAULT_MODEL) ? DEFAULT_REVISION : "main");
        Path kept = settings.cache().resolve(settings.model(), revision, file);
        if (Files.exists(kept)) {
            return kept;
        }
        String hub = settings.hubUrl().toString().replaceAll("/+$", "");
        try {
            download(URI.create(String.join("/", hub, settings.model(), "resolve", revision, file)), kept, network);
            return kept;
        } catch (IOException | CompletionException failure) {
            throw EmbeddingModel.unavailable(
                    "%s of %s could not be fetched from %s (%s). An operator can put the model in QBASH_EMBEDDINGS_FOLDER."
                            .formatted(file, settings.model(), settings.hubUrl().getHost(), failure.getMessage()));
        }
    }

    /** The file appears whole or not at all. */
    private static void download(URI address, Path target, OutboundNetwork network) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(target.getParent()), "draft-", "");
        HttpClient http =
                network.client().followRedirects(HttpClient.Redirect.NORMAL).build();
        try {
            int status = http.sendAsync(network.request(address).build(), HttpResponse.BodyHandlers.ofFile(draft))
                    .orTimeout(DOWNLOAD_TIME.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .statusCode();
            if (status != 200) {
                throw new IOException("HTTP " + status);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            http.shutdownNow();
            Files.deleteIfExists(draft);
        }
    }
}
