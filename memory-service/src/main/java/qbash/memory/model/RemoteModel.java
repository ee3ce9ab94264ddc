package qbash.memory.model;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.text.Headers;

/** A model behind an OpenAI-compatible API. The operator chose its address, so the outbound guard does not apply. */
final class RemoteModel implements EmbeddingModel {
    private static final Duration TIMEOUT = Duration.ofSeconds(40);

    /** These may be about one text, such as one that is too long for the model. */
    private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

    record Request(String model, List<String> input) {}

    record Reply(List<Item> data) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Item(int index, float @Nullable [] embedding) {}

    private final HttpClient http;
    private final OutboundNetwork network;
    private final URI address;
    private final ModelSettings settings;

    RemoteModel(URI base, ModelSettings settings, OutboundNetwork network) {
        this.http = network.client().build();
        this.network = network;
        this.address = URI.create(base.toString().replaceAll("/+$", "") + "/embeddings");
        this.settings = settings;
        // The HTTP client's own complaint would quote it.
        if (settings.apiKey().filter(key -> !Headers.isValue(key.strip())).isPresent()) {
            throw EmbeddingModel.unavailable("QBASH_EMBEDDINGS_API_KEY has a line break or a character outside ASCII.");
        }
    }

    /** Without the address, so that moving the endpoint does not have everything embedded again. */
    @Override
    public String identity() {
        return settings.model()
                + settings.revision().map(revision -> " " + revision).orElse("");
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        HttpRequest.Builder request = network.request(address)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(new Request(settings.model(), texts))));
        settings.apiKey().ifPresent(key -> request.header("Authorization", "Bearer " + key.strip()));
        HttpResponse<byte[]> response = send(request.build());
        if (REFUSALS.contains(response.statusCode())) {
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED,
                    "The embedding endpoint at %s refused a text with HTTP %d."
                            .formatted(address.getHost(), response.statusCode()));
        }
        if (response.statusCode() != 200) {
            // Its own words may quote a part of the key, or of another folder's text.
            throw failure("answered HTTP " + response.statusCode());
        }
        List<float[]> vectors = read(response.body()).stream()
                .sorted(Comparator.comparingInt(Item::index))
                .map(Item::embedding)
                .filter(Objects::nonNull)
                .toList();
        if (vectors.size() != texts.size()) {
            throw failure("gave %d vectors for %d texts".formatted(vectors.size(), texts.size()));
        }
        return vectors;
    }

    private HttpResponse<byte[]> send(HttpRequest request) {
        CompletableFuture<HttpResponse<byte[]>> sent = http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try {
            return sent.copy().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException unanswered) {
            sent.cancel(true);
            throw failure("cannot be reached, or did not answer in time");
        }
    }

    private List<Item> read(byte[] body) {
        try {
            return Json.read(body, Reply.class).data();
        } catch (QbashException unreadable) {
            throw failure("does not answer as OpenAI's API does");
        }
    }

    private QbashException failure(String what) {
        return EmbeddingModel.unavailable("the embedding endpoint at %s %s.".formatted(address.getHost(), what));
    }
}
