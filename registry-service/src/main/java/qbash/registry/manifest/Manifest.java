package qbash.registry.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.error.Violation;
import qbash.common.json.Json;
import qbash.common.json.JsonSchema;
import qbash.common.text.StoredText;
import qbash.registry.account.AccountSpec;
import qbash.registry.folder.FolderSpec;
import qbash.registry.resource.Place;
import qbash.registry.server.ServerSpec;
import qbash.registry.task.TaskSpec;

/** The resources that someone wants to exist. */
record Manifest(List<FolderSpec> folders, List<AccountSpec> accounts, List<TaskSpec> tasks, List<ServerSpec> servers) {
    static final JsonNode SCHEMA_DOCUMENT = Json.resource(Manifest.class, "manifest.schema.json");
    private static final JsonSchema SCHEMA = new JsonSchema(SCHEMA_DOCUMENT);

    static Manifest read(JsonNode document) {
        refuseIfAny(Stream.concat(SCHEMA.check(document).stream(), StoredText.check(document).stream())
                .toList());
        Manifest manifest = Json.convert(document, Manifest.class);
        Place root = new Place();
        root.rejectRepeats("folders", manifest.folders, FolderSpec::name);
        root.rejectRepeats("accounts", manifest.accounts, AccountSpec::name);
        root.rejectRepeats("tasks", manifest.tasks, TaskSpec::name);
        root.rejectRepeats("servers", manifest.servers, ServerSpec::slug);
        refuseIfAny(root.errors());
        return manifest;
    }

    static void refuseIfAny(List<Violation> errors) {
        if (!errors.isEmpty()) {
            throw new QbashException(
                    ErrorCode.INVALID_MANIFEST, "The manifest has errors, so nothing was changed.", errors);
        }
    }
}
