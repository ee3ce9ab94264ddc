package qbash.runner.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import qbash.contracts.connector.Redactor;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.guardrail.GuardrailSpec;
import qbash.contracts.guardrail.ValueScanner;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.RunError;
import qbash.contracts.run.SdkCall;

/** Takes the secrets that have been revealed to an attempt or a hosted server out of all that is kept of it, and so too what its guardrails hide. */
public final class SecretMask {
    private static final String UNCHECKED = "(A guardrail could not check this.)";

    private volatile Redactor redactor = Redactor.NONE;
    private final List<CompiledCheck> checks;
    private volatile boolean inPrivateKey;

    public SecretMask() {
        this(List.of());
    }

    SecretMask(List<GuardrailSpec> guardrails) {
        this.checks = CompiledCheck.of(guardrails).stream()
                .filter(check -> check.hides() && check.finder().isPresent())
                .toList();
    }

    /** A secret of several lines is printed as several log lines. */
    public void hide(Collection<String> secrets) {
        redactor = redactor.and(secrets.stream()
                .flatMap(secret -> Stream.concat(
                        Stream.of(secret),
                        secret.lines().filter(line -> line.length() >= Redactor.MIN_LENGTH_IN_RESULTS)))
                .toList());
    }

    public String apply(String text) {
        try {
            return checks.isEmpty() ? redact(text) : ValueScanner.of(checks).text(redact(text));
        } catch (ValueScanner.Undecided undecided) {
            return UNCHECKED;
        }
    }

    /** For a log, line by line. Only the first line of a private key shows what it is. */
    String applyToLine(String line) {
        String masked = apply(line);
        boolean continues = inPrivateKey && line.strip().matches("[A-Za-z0-9+/=]+");
        inPrivateKey = continues
                || (line.strip().endsWith("PRIVATE KEY-----") && masked.strip().endsWith("[secret]"));
        return continues ? "[secret]" : masked;
    }

    JsonText apply(JsonText value) {
        if (checks.isEmpty()) {
            return redact(value);
        }
        JsonNode tree = Json.readIfAny(redact(value).json().getBytes(UTF_8));
        try {
            return JsonText.of(
                    tree.isMissingNode() ? UNCHECKED : ValueScanner.of(checks).json(tree));
        } catch (ValueScanner.Undecided undecided) {
            return JsonText.of(UNCHECKED);
        }
    }

    private String redact(String text) {
        return redactor.hidden().isEmpty() ? text : redactor.message(text);
    }

    /** A value at a time, so that it stays JSON. */
    private JsonText redact(JsonText value) {
        if (redactor.hidden().isEmpty()) {
            return value;
        }
        ByteArrayOutputStream masked = new ByteArrayOutputStream();
        try (JsonParser in = Json.MAPPER.createParser(value.json());
                JsonGenerator out = Json.MAPPER.createGenerator(masked)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (token == JsonToken.FIELD_NAME) {
                    out.writeFieldName(redact(in.getText()));
                } else if (token == JsonToken.VALUE_STRING
                        || (token.isNumeric() && redactor.hidden().contains(in.getText()))) {
                    out.writeString(redact(in.getText()));
                } else if (token.isNumeric()) {
                    out.writeNumber(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new JsonText(masked.toString(UTF_8));
    }

    SdkCall apply(SdkCall call) {
        // The gateway masks only the arguments themselves, and not a copy that is shown in their place.
        JsonText redacted = redact(call.arguments());
        return call.shownAs(redacted.equals(call.arguments()) ? redacted : apply(redacted));
    }

    /** The output is for {@link OutputCheck}. A task's state is its own, and masking would break it. */
    AttemptResult apply(AttemptResult result) {
        RunError error = result.error();
        AttemptResult.StateChanges state = result.state();
        return new AttemptResult(
                result.kind(),
                result.output() == null ? null : redact(result.output()),
                error == null
                        ? null
                        : error.with(
                                apply(error.message()), error.traceback() == null ? null : apply(error.traceback())),
                state == null ? null : new AttemptResult.StateChanges(redact(state.changed()), state.removed()));
    }
}
