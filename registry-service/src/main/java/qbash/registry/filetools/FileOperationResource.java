package qbash.registry.filetools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.operation.Invocation;
import qbash.common.operation.ToolResults;
import qbash.common.run.RunView;
import qbash.common.text.Ids;
import qbash.registry.file.StoredFile;

/** The operations on files, as the pipeline sends them. */
@Path("/internal/invocations")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class FileOperationResource {
    private final FileAccess access;
    private final FileReader reader;
    private final FileTransfer transfer;

    FileOperationResource(FileAccess access, FileReader reader, FileTransfer transfer) {
        this.access = access;
        this.reader = reader;
        this.transfer = transfer;
    }

    @POST
    public JsonNode invoke(Invocation call) throws IOException {
        JsonNode arguments = call.arguments();
        return switch (call.operation()) {
            case "read_file" ->
                reader.read(readable(call, arguments.path("file_id").asText()), arguments);
            case "list_files" ->
                ToolResults.json(access.ofRun(
                        call.caller(),
                        Ids.parse(arguments.path("execution_id").asText()).orElseThrow(RunView::notFound)));
            case "files_read" ->
                ToolResults.json(transfer.read(requireNonNull(call.running()).attempt(), arguments));
            case "files_write" ->
                ToolResults.json(transfer.write(requireNonNull(call.running()).attempt(), arguments));
            default -> throw new QbashException(ErrorCode.UNKNOWN_TOOL, "The registry has no such operation.");
        };
    }

    private StoredFile readable(Invocation call, String fileId) {
        return call.running() == null
                ? access.require(call.caller(), fileId)
                : transfer.readable(call.running().attempt(), fileId);
    }
}
