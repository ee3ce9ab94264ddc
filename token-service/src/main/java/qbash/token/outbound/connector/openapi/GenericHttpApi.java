package qbash.token.outbound.connector.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import qbash.contracts.connector.UpstreamOperation;
import qbash.contracts.json.Json;

/** An API that has no description: one operation for each method. */
public final class GenericHttpApi {
    private static final String ARGUMENTS = """
            {"type": "object",
             "properties": {
               "path": {"type": "string", "description": "Added to the account's URL, such as /users/42."},
               "query": {"type": "object",
                         "description": "Query parameters. An array repeats its name, and an object gives name[key]."},
               "headers": {"type": "object", "additionalProperties": {"type": ["string", "number", "boolean"]},
                           "description": "More headers. The account's own are always sent, and cannot be changed."},
               "body": {"description": "A value to send as JSON."},
               "text": {"type": "string", "description": "Text to send as it is, in place of body."},
               "content_type": {"type": "string",
                                "description": "By default, application/json for body and text/plain for text."}},
             "required": ["path"],
             "additionalProperties": false}""";

    public static final List<UpstreamOperation> OPERATIONS = Stream.of(
                    OperationMethod.GET,
                    OperationMethod.HEAD,
                    OperationMethod.POST,
                    OperationMethod.PUT,
                    OperationMethod.PATCH,
                    OperationMethod.DELETE)
            .map(GenericHttpApi::operation)
            .toList();

    private GenericHttpApi() {}

    private static UpstreamOperation operation(OperationMethod method) {
        ObjectNode schema = Json.read(ARGUMENTS.getBytes(UTF_8), ObjectNode.class);
        if (!method.writes()) {
            schema.withObjectProperty("properties").remove(List.of("body", "text", "content_type"));
        }
        String description = "Sends a %s request to the API, with the account's credentials.".formatted(method);
        return new UpstreamOperation(
                method.key(), description, schema, method.writes(), method.hints(), templateOf(method.name()));
    }

    /** For any path. */
    public static JsonNode templateOf(String method) {
        return Json.tree(new RequestTemplate(method, null, List.of(), null, null, List.of()));
    }

    /** Adds the query and the headers, and returns the path. */
    static String fill(ApiRequestBuilder builder, JsonNode arguments) {
        if (!arguments.path("path").isTextual()) {
            throw ApiRequest.refuse("Give 'path' as text, such as /users/42.");
        }
        String[] pathAndQuery = arguments.path("path").asText().split("\\?", 2);
        if (pathAndQuery.length == 2) {
            builder.fixedQuery(pathAndQuery[1]);
        }
        object(arguments, "query").forEachEntry((name, value) -> {
            ParameterStyle style = value.isObject() ? ParameterStyle.DEEP_OBJECT : ParameterStyle.FORM;
            RequestTemplate.Parameter parameter =
                    new RequestTemplate.Parameter(name, RequestTemplate.Location.QUERY, null, style, true, false, null);
            ParameterStyle.pairs(parameter, value, PercentEncoding::encode)
                    .forEach(pair -> builder.add(RequestTemplate.Location.QUERY, pair));
        });
        object(arguments, "headers").forEachEntry((name, value) -> {
            if (!value.isNull()) {
                builder.header(name, ParameterStyle.text(value));
            }
        });
        return RequestPaths.literal(pathAndQuery[0]);
    }

    static Optional<RequestBody> payload(JsonNode arguments) {
        boolean isText = arguments.hasNonNull("text");
        if (isText && arguments.hasNonNull("body")) {
            throw ApiRequest.refuse("Give 'body' or 'text', not both.");
        }
        String type = arguments.path("content_type").asText(isText ? "text/plain" : MediaTypes.JSON);
        if (!MediaTypes.isExact(type)) {
            throw ApiRequest.refuse("'content_type' must be a media type, such as text/csv.");
        }
        if (isText) {
            return Optional.of(RequestBody.text(type, ParameterStyle.text(arguments.path("text"))));
        }
        RequestTemplate.Format format = MediaTypes.essence(type).equals(MediaTypes.FORM)
                ? RequestTemplate.Format.FORM
                : RequestTemplate.Format.JSON;
        return Optional.ofNullable(arguments.get("body"))
                .filter(body -> !body.isNull())
                .map(body -> RequestBody.of(new RequestTemplate.Body(format, type, List.of(), List.of()), body));
    }

    private static JsonNode object(JsonNode arguments, String name) {
        if (arguments.hasNonNull(name) && !arguments.path(name).isObject()) {
            throw ApiRequest.refuse("Give '%s' as an object of names and values.".formatted(name));
        }
        return arguments.path(name);
    }
}
