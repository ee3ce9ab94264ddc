package qbash.memory.model;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;

/** A sentence transformer in ONNX, run in this process. */
final class LocalModel implements EmbeddingModel {
    private final OrtEnvironment runtime;
    private final OrtSession session;
    private final HuggingFaceTokenizer tokenizer;
    private final ModelSettings.Pooling pooling;
    private final String identity;

    LocalModel(ModelFiles files, ModelSettings settings) throws IOException, OrtException {
        // Without these, the tokenizer's library reports its use, by way of the cloud's metadata address.
        Map.of("ai.djl.offline", "true", "OPT_OUT_TRACKING", "true", "RUST_FLAVOR", "cpu")
                .forEach(System::setProperty);
        System.setProperty("DJL_CACHE_DIR", settings.cache().resolve(".native").toString());

        tokenizer = HuggingFaceTokenizer.builder()
                .optTokenizerPath(files.tokenizer())
                .optPadding(false)
                .optTruncation(true)
                .optMaxLength(settings.maxTokens())
                .build();
        runtime = OrtEnvironment.getEnvironment();
        runtime.setTelemetry(false);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(settings.threads());
            options.addConfigEntry("session.intra_op.allow_spinning", "0");
            session = runtime.createSession(files.onnx().toString(), options);
        }
        pooling = settings.pooling();
        try (InputStream network = Files.newInputStream(files.onnx())) {
            identity = "%s %s %d".formatted(DigestUtils.sha256Hex(network), pooling, settings.maxTokens());
        }
    }

    @Override
    public String identity() {
        return identity;
    }

    /** One at a time. In a batch, short texts are padded to the longest, and a quantised model's results depend on the others. */
    @Override
    public List<float[]> embed(List<String> texts) {
        return texts.stream().map(this::embed).toList();
    }

    private float[] embed(String text) {
        Encoding tokens = tokenizer.encode(text);
        try (OnnxTensor ids = tensor(tokens.getIds());
                OnnxTensor mask = tensor(tokens.getAttentionMask());
                OnnxTensor types = tensor(tokens.getTypeIds())) {
            Map<String, OnnxTensor> inputs =
                    new HashMap<>(Map.of("input_ids", ids, "attention_mask", mask, "token_type_ids", types));
            inputs.keySet().retainAll(session.getInputNames());
            try (OrtSession.Result result = session.run(inputs)) {
                return pool((OnnxTensor) result.get(0));
            }
        } catch (OrtException failure) {
            throw EmbeddingModel.unavailable(
                    "it does not run as a sentence transformer (%s).".formatted(failure.getCode()));
        }
    }

    private OnnxTensor tensor(long[] values) throws OrtException {
        return OnnxTensor.createTensor(runtime, new long[][] {values});
    }

    /** A sum will do for a mean, since only the direction counts. */
    private float[] pool(OnnxTensor states) {
        long[] shape = states.getInfo().getShape();
        float[] pooled = new float[(int) shape[shape.length - 1]];
        FloatBuffer values = states.getFloatBuffer();
        do {
            for (int index = 0; index < pooled.length; index++) {
                pooled[index] += values.get();
            }
        } while (pooling == ModelSettings.Pooling.MEAN && values.hasRemaining());
        return pooled;
    }
}
