package qbash.memory;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.error.Violation;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.json.Json;
import qbash.common.operation.Invocation;
import qbash.common.operation.ToolResults;
import qbash.common.text.StoredText;
import qbash.memory.document.Documents;
import qbash.memory.document.FolderKey;
import qbash.memory.search.KeywordSearch;

/** Carries out a folder's operations. The gateway has checked the caller's access and the arguments' form. */
@Path("/internal/invocations")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class OperationResource {
    private final Documents documents;
    private final KeywordSearch search;

    OperationResource(Documents documents, KeywordSearch search) {
        this.documents = documents;
        this.search = search;
    }

    @POST
    public JsonNode invoke(Invocation call) {
        JsonNode arguments = call.arguments();
        List<Violation> unstorable = StoredText.check(arguments);
        if (!unstorable.isEmpty()) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, Violation.join(unstorable) + ".");
        }
        FolderKey folder =
                new FolderKey(call.caller().organizationId(), call.source().resourceId());
        return ToolResults.json(
                switch (call.operation()) {
                    case "memories_create" -> documents.create(folder, Json.convert(arguments, Documents.Create.class));
                    case "memories_get" -> documents.get(folder, Json.convert(arguments, Documents.Get.class));
                    case "memories_list_all" ->
                        documents.listAll(folder, Json.convert(arguments, Documents.ListAll.class));
                    case "memories_search" ->
                        search.search(folder, Json.convert(arguments, KeywordSearch.Search.class));
                    default ->
                        throw new QbashException(
                                ErrorCode.UNKNOWN_TOOL, "A folder has no operation " + call.operation() + ".");
                });
    }
}
