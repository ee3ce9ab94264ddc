package qbash.memory.model;

import io.quarkus.runtime.annotations.ConfigDocDefault;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

@ConfigMapping(prefix = "qbash.embeddings")
interface ModelSettings {
    String DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";

    /** A Hugging Face repository, the name of a model at {@code QBASH_EMBEDDINGS_URL}, or {@code none}. */
    @WithDefault(DEFAULT_MODEL)
    String model();

    /** The repository's revision. The default model's is pinned, and another's is {@code main}. */
    Optional<String> revision();

    /** The model in the repository or the folder, which also has {@code tokenizer.json}. */
    @WithDefault("onnx/model_quantized.onnx")
    String file();

    /** A copy of a repository, so that nothing is fetched. */
    Optional<Path> folder();

    /** Where a fetched model is kept. */
    @WithDefault("${java.io.tmpdir}/qbash-models")
    @ConfigDocDefault("`qbash-models` in the temporary folder")
    Path cache();

    /** Where repositories are fetched from. */
    @WithDefault("https://huggingface.co")
    @ConfigDocDefault("Hugging Face")
    URI hubUrl();

    /** How the tokens' vectors become one: {@code mean} or {@code cls}. */
    @WithDefault("mean")
    Pooling pooling();

    /** How many tokens of a text the model reads. */
    @WithDefault("256")
    int maxTokens();

    /** The threads for one embedding in process. */
    @WithDefault("1")
    int threads();

    /** An OpenAI-compatible API, up to but not including {@code /embeddings}. With it, no model runs in process. */
    Optional<URI> url();

    /** The key for {@code QBASH_EMBEDDINGS_URL}. */
    Optional<String> apiKey();

    /** A label before each query, such as {@code query:}, for models that are trained with one. */
    Optional<String> queryPrefix();

    /** A label before each passage, such as {@code passage:}, for models that are trained with one. */
    Optional<String> passagePrefix();

    enum Pooling {
        MEAN,
        CLS
    }
}
