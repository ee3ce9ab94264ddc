package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderOperationApi;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.service.Caller;

/** Reads and writes a folder's documents for a {@link TaskBundle}. Access is for the caller to check. */
@Singleton
class DocumentTransfer {
    private final FolderOperationApi memory;

    DocumentTransfer(FolderOperationApi memory) {
        this.memory = memory;
    }

    /** Those that are not archived. They are read as they are consumed. */
    Stream<TaskBundle.Document> read(Caller caller, Source folder) {
        return Stream.iterate(
                        call(caller, folder, "memories_list_all", Json.object()),
                        Objects::nonNull,
                        page -> page.has("cursor")
                                ? call(
                                        caller,
                                        folder,
                                        "memories_list_all",
                                        Json.object().set("cursor", page.get("cursor")))
                                : null)
                .flatMap(page -> page.path("results").valueStream())
                .map(listed -> Json.convert(
                        call(caller, folder, "memories_get", Json.object().set("memory_id", listed.get("memory_id"))),
                        TaskBundle.Document.class));
    }

    void write(Caller caller, Source folder, TaskBundle.Document document) {
        call(caller, folder, "memories_create", Json.object(document).removeNulls());
    }

    private JsonNode call(Caller caller, Source folder, String operation, JsonNode arguments) {
        JsonNode result = memory.transfer(new Invocation(
                CallContext.unattended(caller), folder, operation, operation.equals("memories_create"), arguments));
        return new JsonText(result.at("/content/0/text").asText()).read(JsonNode.class);
    }
}
