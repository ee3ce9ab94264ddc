package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import qbash.deploy.Build;
import qbash.testing.Wheels;

/** What a network without internet has in its place: a package index, and a copy of the embedding model. */
final class OfflineSources implements AutoCloseable {

    /** Its script needs the one package of the index. */
    static final String TASK = """
            {"name": "Greet", "inputs": [{"name": "name", "type": "text"}],
             "script": "# /// script\\n# dependencies = ['inhouse']\\n# ///\\nimport inhouse, qbash\\nqbash.output({'greeting': 'Hello, ' + qbash.inputs['name']})"}
            """;

    /** It has the index at {@code /simple}, and the model as a hub serves it. */
    final Website site = new Website();

    final Path modelFolder;

    OfflineSources() throws IOException {
        // ./qbash test-isolated has fetched it.
        Path cache = Build.current().folder().resolve("models");
        try (Stream<Path> files = Files.walk(cache)) {
            modelFolder = files.filter(file -> file.endsWith("tokenizer.json"))
                    .findFirst()
                    .orElseThrow()
                    .getParent();
        }
        for (String file : List.of("tokenizer.json", "onnx/model_quantized.onnx")) {
            site.serve(
                    "/%s/resolve/%s/%s"
                            .formatted(cache.relativize(modelFolder.getParent()), modelFolder.getFileName(), file),
                    "application/octet-stream",
                    Files.readAllBytes(modelFolder.resolve(file)));
        }
        String wheel = "/files/inhouse-1.0-py3-none-any.whl";
        site.serve(
                "/simple/inhouse/",
                "text/html",
                "<a href='%s'>inhouse-1.0-py3-none-any.whl</a>".formatted(wheel).getBytes(UTF_8));
        site.serve(wheel, "application/zip", Wheels.empty("inhouse"));
    }

    static void searchByMeaningWorks(Workspace team) {
        team.apply("{\"folders\": [{\"name\": \"Pets\", \"searchable_by_ai\": true}]}");
        team.call("memories_create", "folder", "Pets", "name", "Note", "content", "The puppy barks at night.")
                .value();

        eventually(() -> assertThat(team.call("memories_vector_search", "folder", "Pets", "query", "noisy dog")
                        .value()
                        .at("/results/0/similarity")
                        .asDouble())
                .isGreaterThan(0.3));
    }

    @Override
    public void close() {
        site.close();
    }
}
