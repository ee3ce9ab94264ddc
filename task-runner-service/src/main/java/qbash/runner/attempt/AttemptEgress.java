package qbash.runner.attempt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.opentelemetry.api.trace.Span;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.HostPattern;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.operation.Source;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.RunError;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.contracts.text.Bytes;
import qbash.runner.backend.StreamedAnswer;
import qbash.runner.backend.Upload;
import qbash.runner.broker.Egress;
import qbash.runtime.concurrent.Lazy;
import qbash.runtime.tracing.CurrentSpan;

/** Takes an attempt's brokered requests to the pipeline, and records each as a step. */
final class AttemptEgress implements Egress {
    private static final int MAX_BODY_IN_A_STEP = 64 * 1024;
    private static final int MAX_FAILURES_LOGGED = 50;

    private final AttemptContext context;
    private final Span span;

    private final Lazy<List<HostPattern>> hosts;
    private final Set<String> reported = new HashSet<>();
    private @Nullable String lastFailure;

    AttemptEgress(AttemptContext context, Span span, BooleanSupplier isRunning) {
        this.context = context;
        this.span = span;

        this.hosts = new Lazy<>(() -> context.lease().program().setup().network()
                ? CurrentSpan.within(span, () -> context.gateway().hosts(context.lease(), isRunning))
                : List.of());
    }

    @Override
    public List<HostPattern> hosts() {
        return hosts.get();
    }

    @Override
    public StreamedAnswer send(
            String operation, HostRequest request, @Nullable Upload body, CompletableFuture<Void> over) {
        boolean recorded = !operation.equals(HostRequest.PROBE);
        String host = request.url().split("/", 4)[2];
        SdkCall call = context.secrets()
                .apply(new SdkCall(
                        recorded ? context.steps().nextNumber() : 0,
                        null,
                        Source.Kind.HOST,
                        host,
                        operation,
                        JsonText.of(request),
                        SdkCall.Maker.CODE));
        if (recorded) {
            context.steps().begin(call.step(), null, operation + " on " + host, call.arguments());
        }
        StreamedAnswer answer = CurrentSpan.within(
                span,
                () -> ApprovalWait.send(
                        context.slot(),
                        () -> Optional.of(context.gateway().stream(context.lease(), call, body, over))
                                .filter(sent -> !sent.answer().held()),
                        () -> !over.isDone(),
                        StreamedAnswer::failed));
        if (answer.answer().error() != null && !over.isDone()) {
            report(answer.answer().error());
        }
        return recorded ? endStep(call.step(), answer) : answer;
    }

    /** Before the script gets the answer, or its run could end first. A short text is part of the step. */
    private StreamedAnswer endStep(int step, StreamedAnswer answer) {
        Optional<HostRequest.Response> head = answer.head();
        Optional<String> length =
                head.map(found -> found.headers().get("content-length")).map(List::getFirst);
        if (length.filter(declared -> declared.matches("\\d{1,5}") && Integer.parseInt(declared) <= MAX_BODY_IN_A_STEP)
                .isEmpty()) {
            context.steps().end(step, answer.answer());
            return answer;
        }
        try {
            byte[] whole = answer.body().readAllBytes();
            ObjectNode result = Json.object(head.orElseThrow());
            Bytes.asText(whole).ifPresent(text -> result.put("text", text));
            context.steps().end(step, SdkAnswer.of(JsonText.of(result)));
            return new StreamedAnswer(answer.answer(), new ByteArrayInputStream(whole), answer.uploaded());
        } catch (IOException broken) {
            return endStep(step, StreamedAnswer.failed("The answer broke off."));
        }
    }

    @Override
    public synchronized void report(String failure) {
        lastFailure = failure;
        if (reported.size() < MAX_FAILURES_LOGGED && reported.add(failure)) {
            context.log().add("qbash: " + failure);
        }
    }

    /** A library's own error often says no more than that a connection failed. */
    synchronized AttemptResult explain(AttemptResult result) {
        RunError error = result.error();
        return error == null
                        || lastFailure == null
                        || error.message().replace("\\'", "'").contains(lastFailure)
                ? result
                : result.with(error.with(
                        error.message() + "\nBefore that, a connection failed. " + lastFailure, error.traceback()));
    }
}
