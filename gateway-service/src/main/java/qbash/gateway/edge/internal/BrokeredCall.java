package qbash.gateway.edge.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.streams.ReadStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.run.SdkCall;
import qbash.contracts.text.Bytes;
import qbash.gateway.call.AuthorizedToolset;
import qbash.gateway.call.FromRun;
import qbash.gateway.guardrail.BodyInspector;
import qbash.runtime.budget.LargeJson;

/** A request that the broker took, as the pipeline is to get it. */
record BrokeredCall(SdkCall call, FromRun origin) {
    /** Guardrails need all of its body, and an answer that is not compressed. */
    static Future<BrokeredCall> prepare(SdkCall call, @Nullable ReadStream<Buffer> body, AuthorizedToolset toolset) {
        List<CompiledCheck> checks = toolset.tools().commonChecks();
        if (checks.isEmpty() || HostRequest.isTunnel(call.operation())) {
            return Future.succeededFuture(of(call, body));
        }
        ObjectNode request = call.arguments().read(ObjectNode.class);
        ObjectNode headers = request.withObjectProperty("headers");
        headers.properties().removeIf(header -> header.getKey().equalsIgnoreCase("Accept-Encoding"));
        headers.put("Accept-Encoding", "identity");
        if (body == null || checks.stream().noneMatch(check -> check.isOn(Check.Stage.ARGUMENTS))) {
            return Future.succeededFuture(of(with(call, request), body));
        }
        return BodyInspector.collect(body, toolset.caller())
                .compose(whole -> LargeJson.read(
                        whole,
                        bytes -> of(with(call, Bytes.putIn(request.without("length"), bytes.getBytes())), null)));
    }

    private static BrokeredCall of(SdkCall call, @Nullable ReadStream<Buffer> body) {
        return new BrokeredCall(call, new FromRun(call.step(), false, call.masked(), true, body));
    }

    private static SdkCall with(SdkCall call, ObjectNode request) {
        return new SdkCall(
                call.step(),
                call.parent(),
                call.kind(),
                call.source(),
                call.operation(),
                JsonText.of(request),
                call.masked(),
                call.maker());
    }
}
