package qbash.gateway.packages;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Relay;

/** The resources and prompts that a package passes on, and which account each is from. Of two at one URI, the first wins. */
public final class RelayedContents {
    /** A request as its account is to get it. */
    public record Routed(Tool tool, ObjectNode params) {}

    private record Origin(Relay relay, String upstreamName) {}

    private static final List<Operation> METHODS = Stream.of("resources/read", "prompts/get", "completion/complete")
            .map(method -> new Operation(method, "", Json.object().put("type", "object"), false))
            .toList();

    private final List<Relay> relays;
    private final List<Tool> tools;
    private final Map<String, Origin> byUri = new HashMap<>();
    private final Map<String, Origin> byPrompt = new HashMap<>();
    private final List<JsonNode> resources = new ArrayList<>();
    private final List<JsonNode> templates = new ArrayList<>();
    private final List<JsonNode> prompts = new ArrayList<>();

    RelayedContents(List<Relay> relays) {
        this.relays = relays;
        this.tools = relays.stream()
                .flatMap(relay -> METHODS.stream()
                        .map(method -> new Tool(
                                method.name(),
                                relay.source(),
                                method,
                                relay.source().kind() == Source.Kind.APP
                                        ? new Target.BuiltIn()
                                        : new Target.McpContent())))
                .toList();
        relays.forEach(relay ->
                relay.views().forEach((served, upstream) -> byUri.put(served, new Origin(relay, upstream))));
        for (Relay relay : relays) {
            addAll(relay, relay.contents().resources(), "uri", resources);
            addAll(relay, relay.contents().templates(), "uriTemplate", templates);
            relay.contents().prompts().forEach(prompt -> addPrompt(relay, prompt));
        }
    }

    private void addAll(Relay relay, List<JsonNode> items, String key, List<JsonNode> listed) {
        for (JsonNode item : items) {
            Origin origin = new Origin(relay, item.path(key).asText());
            if (byUri.computeIfAbsent(origin.upstreamName(), _ -> origin)
                    .relay()
                    .source()
                    .equals(relay.source())) {
                listed.add(item);
            }
        }
    }

    private void addPrompt(Relay relay, JsonNode prompt) {
        String upstreamName = prompt.path("name").asText();
        String wanted = relay.prefix() == null ? upstreamName : relay.prefix() + "_" + upstreamName;
        String name = byPrompt.containsKey(wanted)
                ? wanted + "_" + relay.source().resourceId().toString().substring(0, 4)
                : wanted;
        byPrompt.put(name, new Origin(relay, upstreamName));
        prompts.add(prompt.<ObjectNode>deepCopy().put("name", name));
    }

    public boolean isEmpty() {
        return relays.isEmpty();
    }

    public List<JsonNode> resources() {
        return resources;
    }

    public List<JsonNode> templates() {
        return templates;
    }

    public List<JsonNode> prompts() {
        return prompts;
    }

    /** As tools, these requests take the same pipeline. They are never listed. */
    List<Tool> tools() {
        return tools;
    }

    /** Nothing if no account has what it asks for. */
    public Optional<Routed> route(String method, JsonNode given) {
        ObjectNode params = given instanceof ObjectNode object
                ? object.deepCopy().retain("uri", "name", "arguments", "ref", "argument", "context")
                : Json.object();
        ObjectNode subject =
                method.equals("completion/complete") && params.get("ref") instanceof ObjectNode ref ? ref : params;
        boolean prompt =
                method.equals("prompts/get") || subject.path("type").asText().equals("ref/prompt");
        String key = prompt ? "name" : "uri";
        subject.remove(prompt ? "uri" : "name");
        Optional<Origin> origin = prompt
                ? Optional.ofNullable(byPrompt.get(subject.path(key).asText()))
                : ofUri(subject.path(key).asText());
        return origin.filter(found -> found.relay().source().kind() != Source.Kind.APP || method.equals(AppViews.READ))
                .map(found -> {
                    subject.put(key, found.upstreamName());
                    Tool tool = tools.stream()
                            .filter(known -> known.name().equals(method)
                                    && known.source().equals(found.relay().source()))
                            .findFirst()
                            .orElseThrow();
                    return new Routed(tool, params);
                });
    }

    /** One that is not listed goes to the account with the closest template, or to the only one that has resources. */
    private Optional<Origin> ofUri(String uri) {
        List<Relay> open = relays.stream().filter(Relay::anyResource).toList();
        return Optional.ofNullable(byUri.get(uri))
                .or(() -> open.stream()
                        .filter(relay -> !uri.isEmpty() && (open.size() == 1 || closeness(relay, uri) > 0))
                        .max(Comparator.comparingInt(relay -> closeness(relay, uri)))
                        .map(relay -> new Origin(relay, uri)));
    }

    private static int closeness(Relay relay, String uri) {
        return relay.contents().templates().stream()
                .map(template -> template.path("uriTemplate").asText().replaceFirst("(?s)\\{.*", ""))
                .filter(uri::startsWith)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }
}
