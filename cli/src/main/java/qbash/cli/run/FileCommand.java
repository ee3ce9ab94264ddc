package qbash.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Api;
import qbash.cli.manifest.ManifestFile;
import qbash.common.json.Json;

@Command(name = "file", description = "Get files in and out.")
public final class FileCommand {
    @Command(description = "Upload a file, and print the reference to pass as an input.")
    void put(@Parameters(paramLabel = "PATH") Path path) {
        System.out.println(upload(Api.connect(), path));
    }

    @Command(description = "Write a file's content to standard output.")
    void get(@Parameters(paramLabel = "FILE_ID") UUID id) {
        System.out.writeBytes(Api.connect().send("GET", "/files/" + id + "/content", null));
        System.out.flush();
    }

    static JsonNode upload(Api api, Path path) {
        try {
            HttpRequest.BodyPublisher content = HttpRequest.BodyPublishers.ofByteArray(Files.readAllBytes(path));
            String route = "/files?name=" + Api.segment(String.valueOf(path.getFileName()));
            return Json.read(
                    api.send("POST", route, content, Map.of("Content-Type", "application/octet-stream")),
                    JsonNode.class);
        } catch (IOException e) {
            throw new CommandException("%s %s.".formatted(path, ManifestFile.whyUnreadable(e)));
        }
    }
}
