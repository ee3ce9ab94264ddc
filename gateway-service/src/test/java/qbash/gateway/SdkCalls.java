package qbash.gateway;

import static io.restassured.RestAssured.given;

import io.restassured.response.ValidatableResponse;
import java.util.Map;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Source;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.run.SdkCall;
import qbash.contracts.service.Service;

/** What a runner would send for a script. */
final class SdkCalls {
    private SdkCalls() {}

    static ValidatableResponse send(String token, Source.Kind kind, String operation, Map<String, ?> arguments) {
        return given().headers(Service.KEY_HEADER, "the-new-key", "Authorization", "Bearer " + token)
                .body(Json.bytes(
                        new SdkCall(1, null, kind, null, operation, JsonText.of(arguments), SdkCall.Maker.CODE)))
                .post(GatewayServers.internalUrl(PipelineApi.SDK_CALLS))
                .then();
    }

    /** As {@code qbash.tools.call} does. */
    static ValidatableResponse callTool(String token, String name, Map<String, ?> arguments) {
        return send(token, Source.Kind.SERVER, name, arguments);
    }
}
