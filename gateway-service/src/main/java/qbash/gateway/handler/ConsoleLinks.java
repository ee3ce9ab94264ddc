package qbash.gateway.handler;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.ToolResults;
import qbash.gateway.call.ActiveCall;
import qbash.runtime.http.PublicAddress;

/** Gives an assistant the page of what its call has changed, to pass on to the person. */
@Singleton
public class ConsoleLinks {

    private final PublicAddress address;

    ConsoleLinks(PublicAddress address) {
        this.address = address;
    }

    /**
     * Adds the link to a result.
     *
     * @param result one of our own, whose text is a JSON object
     * @param page a path in the console, with the result's keys in braces
     */
    public JsonNode add(ActiveCall call, JsonNode result, String page) {
        if (!call.request().options().forModel() || call.running() != null) {
            return result;
        }
        ObjectNode value = new JsonText(result.at("/content/0/text").asText()).read(ObjectNode.class);
        String path = Pattern.compile("\\{(\\w+)}")
                .matcher(page)
                .replaceAll(key -> value.path(key.group(1)).asText());
        return ToolResults.json(value.put(
                "console_url",
                address.resolve("/console%s?organization=%s"
                        .formatted(path, call.context().caller().organizationId()))));
    }
}
