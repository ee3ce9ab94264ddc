package qbash.testing;

import io.restassured.RestAssured;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import org.eclipse.microprofile.config.ConfigProvider;
import qbash.common.internal.Service;
import qbash.common.json.Json;

/** Requests to the service under test, as another service would make them. */
public final class InternalCalls {
    private InternalCalls() {}

    public static RequestSpecification from(Service caller) {
        String key = ConfigProvider.getConfig().getValue("qbash.services.keys." + caller, String.class);
        return RestAssured.given().header(Service.KEY_HEADER, key).contentType("application/json");
    }

    public static ValidatableResponse post(Service caller, String path, Object body) {
        return from(caller).body(Json.bytes(body)).post(path).then();
    }

    /** The body of a successful reply. */
    public static <T> T read(ValidatableResponse response, Class<T> type) {
        return Json.read(
                response.log().ifValidationFails().statusCode(200).extract().asByteArray(), type);
    }
}
