package qbash.registry;

import static java.util.Objects.requireNonNullElse;

import io.restassured.response.ExtractableResponse;
import io.restassured.response.Response;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import qbash.contracts.credential.Authentication;
import qbash.contracts.error.Problem;
import qbash.contracts.json.Json;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.RunMode;
import qbash.contracts.packages.PackageApi;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunView;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.testing.InternalCalls;

/** Takes a trigger's call in place of the gateway, and goes straight on to start its run. */
@Path(PipelineApi.TRIGGER_CALLS)
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class FakeGateway {
    @POST
    public RunView start(PipelineApi.TriggerCall call) {
        PackageKey key = call.admission().packageKey();
        UUID taskId = InternalCalls.read(
                        InternalCalls.call(PackageApi.class, api -> api.resolve(key)), ToolPackage.class)
                .tools()
                .getFirst()
                .source()
                .id();
        Caller caller = call.admission().caller();
        UUID runId = RunMessages.runIdFor(
                taskId, requireNonNullElse(call.trigger().triggerId(), caller.personId()), RunMode.LIVE, call.key());
        CallContext context =
                new CallContext(caller, Authentication.TRIGGER, null, null, null, 0, call.depth(), call.key());
        ExtractableResponse<Response> reply = InternalCalls.call(
                        RunApi.class,
                        api -> api.start(new RunMessages.Start(
                                runId, context, taskId, null, call.inputs(), RunMode.LIVE, call.trigger(), null, null)))
                .extract();
        if (reply.statusCode() != 200) {
            throw Json.read(reply.asByteArray(), Problem.class).toException();
        }
        return Json.read(reply.asByteArray(), RunView.class);
    }
}
