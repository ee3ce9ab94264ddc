package qbash.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.ValidatableResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderApi;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderNotice;
import qbash.contracts.memory.FolderOperationApi;
import qbash.contracts.memory.Language;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.service.Caller;
import qbash.testing.InternalCalls;

/** A new folder, called as the gateway and the registry call it. */
record TestFolder(Caller caller, UUID id) {
    TestFolder() {
        this(new Caller(UUID.randomUUID(), UUID.randomUUID()), UUID.randomUUID());
    }

    FolderKey key() {
        return new FolderKey(caller.organizationId(), id);
    }

    TestFolder searchable() {
        tell(1, false, true);
        return this;
    }

    void tell(long version, boolean deleted, boolean searchable) {
        tell(version, deleted, searchable, Language.ENGLISH);
    }

    void tell(long version, boolean deleted, boolean searchable, Language language) {
        InternalCalls.call(
                        FolderApi.class,
                        api -> api.applyNotice(new FolderNotice(key(), version, deleted, searchable, language)))
                .statusCode(204);
    }

    /** Returns its id. */
    String store(String name, String content) {
        return store(name, content, "{}");
    }

    String store(String name, String content, String metadata) {
        return call("create", Map.of("name", name, "content", content, "metadata", json(metadata)))
                .get("memory_id")
                .asText();
    }

    JsonNode get(String id) {
        return call("get", Map.of("memory_id", id));
    }

    void awaitIndexing() {
        eventually(() ->
                assertThat(call("list_all", Map.of()).get("indexing").asInt()).isZero());
    }

    List<String> names(String operation, Map<String, ?> arguments) {
        return call(operation, arguments)
                .get("results")
                .valueStream()
                .map(result -> result.get("name").asText())
                .toList();
    }

    JsonNode call(String operation, Map<String, ?> arguments) {
        return json(InternalCalls.read(send(operation, arguments), JsonNode.class)
                .at("/content/0/text")
                .asText());
    }

    ValidatableResponse send(String operation, Map<String, ?> arguments) {
        Source source = new Source(Source.Kind.FOLDER, id, "Folder");
        return InternalCalls.call(
                FolderOperationApi.class,
                api -> api.invoke(new Invocation(
                        InternalCalls.context(caller), source, "memories_" + operation, false, Json.tree(arguments))));
    }
}
