package qbash.gateway.backend;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.streams.ReadStream;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.json.Json;
import qbash.contracts.run.LogPage;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.runtime.transport.ServiceClient;
import qbash.runtime.transport.ServiceClientFactory;

/** The routes of the public API that the registry answers, as the gateway passes them on or uses them for a caller. */
@Singleton
public class RegistryClient {
    /** Applying a manifest waits for its upstreams. */
    private static final Duration API_TIMEOUT = Duration.ofMinutes(2);

    private static final Duration UPLOAD_TIMEOUT = Duration.ofHours(1);

    private final ServiceClient client;

    RegistryClient(ServiceClientFactory clients) {
        this.client = clients.connect(Service.REGISTRY);
    }

    public Future<ServiceClient.Reply> upload(Caller caller, String uri, ReadStream<Buffer> content) {
        return client.request(HttpMethod.POST, uri, Buffer.buffer())
                .as(caller)
                .header("Content-Type", "application/octet-stream")
                .timeout(UPLOAD_TIMEOUT)
                .upload(content);
    }

    public Future<JsonNode> file(Caller caller, UUID fileId) {
        return client.get("/api/v1/files/" + fileId).as(caller).receive(JsonNode.class);
    }

    public Future<HttpClientResponse> download(Caller caller, UUID fileId) {
        return client.get("/api/v1/files/" + fileId + "/content")
                .as(caller)
                .timeout(API_TIMEOUT)
                .download();
    }

    public Future<RunView> run(Caller caller, UUID runId) {
        return client.get("/api/v1/runs/" + runId).queuedAs(caller, false).receive(RunView.class);
    }

    /** The run with one window of its output. */
    public Future<RunView> run(Caller caller, UUID runId, OutputRange range) {
        return client.get("/api/v1/runs/" + runId)
                .queuedAs(caller, false)
                .header(OutputRange.HEADER, range.toString())
                .receive(RunView.class);
    }

    /** The run without its output, which may be large. */
    public Future<RunView> runSummary(Caller caller, UUID runId) {
        return client.get("/api/v1/runs/" + runId + "?output=false").as(caller).receive(RunView.class);
    }

    public Future<JsonNode> inputs(Caller caller, UUID runId) {
        return client.get("/api/v1/runs/" + runId + "/inputs")
                .queuedAs(caller, false)
                .receive(JsonNode.class);
    }

    public Future<LogPage> logs(Caller caller, UUID runId, int after) {
        return client.get("/api/v1/runs/" + runId + "/logs?after=" + after)
                .queuedAs(caller, false)
                .receive(LogPage.class);
    }

    public Future<Void> stop(Caller caller, UUID runId) {
        return client.post("/api/v1/runs/" + runId + "/stop", Json.object())
                .repeatable(true)
                .as(caller)
                .send()
                .mapEmpty();
    }

    public Future<ServiceClient.Reply> publicDocument(String path) {
        return client.get(path).send();
    }

    public Future<ServiceClient.Reply> forward(TokenMessages.Identity key, HttpMethod method, String uri, Buffer body) {
        return client.request(method, uri, body)
                .queuedAs(key.caller(), !method.equals(HttpMethod.GET))
                .header(TokenLimits.HEADER, Json.text(key.limits()))
                .header(TokenLineage.HEADER, Json.text(key.lineage()))
                .repeatable(method.equals(HttpMethod.GET))
                .timeout(API_TIMEOUT)
                .send();
    }
}
