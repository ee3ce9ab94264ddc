package qbash.gateway.guardrail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.ReadStream;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.guardrail.ValueScanner;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Bytes;
import qbash.contracts.text.Sizes;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.AuthorizedToolset;
import qbash.gateway.call.CallChecks;
import qbash.gateway.call.Outcome;
import qbash.runtime.budget.Budget;
import qbash.runtime.budget.HeapBudgets;
import qbash.runtime.budget.LargeJson;
import qbash.runtime.transport.OpenRequest;

/** Checks what comes as a stream: the answer to a task's own request, or a file. Since a value may span chunks, it waits for all of it. */
@Singleton
public class BodyInspector {
    public static final int MAX_BYTES = 16 << 20;

    private static final Check.Stage STAGE = Check.Stage.RESULT;

    private final Inspector inspector;

    BodyInspector(Inspector inspector) {
        this.inspector = inspector;
    }

    /** It gives up once there are over {@link #MAX_BYTES}, or once their member has too much in memory. */
    public static Future<Buffer> collect(ReadStream<Buffer> stream, Caller member) {
        Promise<Buffer> whole = Promise.promise();
        Buffer content = Buffer.buffer();
        Budget.Reservation held = HeapBudgets.LARGE_ANSWERS.open(member.personId());
        stream.exceptionHandler(_ -> whole.tryFail(new QbashException(ErrorCode.UPSTREAM_FAILED, "It broke off.")))
                .endHandler(_ -> whole.tryComplete(content))
                .handler(chunk -> {
                    if (content.length() + chunk.length() > MAX_BYTES) {
                        whole.tryFail(new QbashException(
                                ErrorCode.TOO_LARGE,
                                "Guardrails check a body of at most %s.".formatted(Sizes.describe(MAX_BYTES))));
                    } else if (LargeJson.isLarge(content.appendBuffer(chunk).length())) {
                        held.growTo(content.length()).onFailure(whole::tryFail);
                    }
                })
                .resume();
        return whole.future().andThen(_ -> held.close());
    }

    Future<Outcome> answer(ActiveCall call, JsonNode arguments, Outcome.Streamed streamed) {
        SdkAnswer answer = OpenRequest.decode(streamed.answer(), SdkAnswer.class);
        return collect(streamed.source().response().result(), call.context().caller())
                .onFailure(_ -> streamed.source().abandon())
                .recover(failure -> Future.failedFuture(
                        undecided(call.checks(), QbashException.from(failure).getMessage())))
                .compose(body -> {
                    if (answer.value() == null) {
                        return inspector.scan(
                                call.checks(),
                                STAGE,
                                Json.object(),
                                scanner -> new Outcome.Buffered(
                                        OpenRequest.encode(SdkAnswer.failed(
                                                scanner.text(String.valueOf(answer.error())), answer.http())),
                                        body));
                    }
                    ObjectNode head = answer.value().read(ObjectNode.class);
                    if (body.length() > 0
                            && !head.at("/headers/content-encoding/0")
                                    .asText("identity")
                                    .equalsIgnoreCase("identity")) {
                        throw undecided(call.checks(), "The host compressed its answer, though it was asked not to.");
                    }
                    Subject request = Subject.of(
                            STAGE,
                            call.tool().operation().name(),
                            call.tool().source().name(),
                            arguments);
                    return inspect(
                                    call.checks(),
                                    request,
                                    head,
                                    body,
                                    call.toolset().packageKey())
                            .map(checked -> {
                                Buffer masked = Buffer.buffer(Bytes.in(checked));
                                if (body.length() > 0) {
                                    checked.withObjectProperty("headers")
                                            .putArray("content-length")
                                            .add(Integer.toString(masked.length()));
                                }
                                return new Outcome.Buffered(
                                        OpenRequest.encode(
                                                SdkAnswer.of(JsonText.of(checked.remove(List.of("text", "base64"))))),
                                        masked);
                            });
                });
    }

    /** A download is no call, so only the organization's guardrails hold for it. Nothing if none is about results. */
    public Optional<Future<Buffer>> file(AuthorizedToolset organization, ReadStream<Buffer> content) {
        CallChecks checks = new CallChecks();
        checks.add(organization.tools().commonChecks().stream()
                .filter(CompiledCheck::hides)
                .toList());
        return checks.on(STAGE).isEmpty()
                ? Optional.empty()
                : Optional.of(collect(content, organization.caller())
                        .compose(body -> inspect(
                                checks,
                                Subject.of(STAGE, "download", "files", Json.object()),
                                Json.object(),
                                body,
                                organization.packageKey()))
                        .map(checked -> Buffer.buffer(Bytes.in(checked))));
    }

    /** Gives the head, with the body in it. */
    private Future<ObjectNode> inspect(
            CallChecks checks, Subject request, ObjectNode head, Buffer body, PackageKey version) {
        return LargeJson.read(body, bytes -> Bytes.putIn(head, bytes.getBytes()))
                .compose(whole -> inspector.inspect(
                        checks,
                        Subject.of(STAGE, request.tool(), request.source(), whole)
                                .ofCall(request.value(), () -> whole),
                        version))
                .compose(checked -> inspector.scan(checks, STAGE, checked, scanner -> {
                    if (checked.at("/headers/content-type/0")
                                    .asText()
                                    .matches("(text/event-stream|application/(x-)?(ndjson|jsonl)).*")
                            && spansEvents(checked.path("text").asText(), scanner)) {
                        throw undecided(
                                checks, "What it found spans several events of a stream, and cannot be masked.");
                    }
                    return (ObjectNode) checked;
                }));
    }

    /** A model's stream has its text in pieces, at the same place in each event. */
    private static boolean spansEvents(String stream, ValueScanner scanner) {
        Map<String, StringBuilder> joined = new HashMap<>();
        stream.lines()
                .forEach(line ->
                        join(Json.readIfAny(line.replaceFirst("^data:", "").getBytes(UTF_8)), "", joined));
        return joined.values().stream()
                .map(StringBuilder::toString)
                .anyMatch(text -> ValueScanner.isChanged(scanner.text(text), text));
    }

    private static void join(JsonNode event, String place, Map<String, StringBuilder> joined) {
        if (event.isTextual()) {
            joined.computeIfAbsent(place, _ -> new StringBuilder()).append(event.textValue());
        } else if (event.isArray()) {
            event.forEach(item -> join(item, place, joined));
        } else {
            event.forEachEntry((key, value) -> join(value, place + "/" + key, joined));
        }
    }

    private static QbashException undecided(CallChecks checks, String reason) {
        return Inspector.undecided(checks, checks.on(STAGE).getFirst(), STAGE, reason);
    }
}
