package qbash.registry.execution.packages;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.McpContents;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Relay;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppPages;
import qbash.registry.catalog.app.AppTools;
import qbash.registry.catalog.naming.ToolNames;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.MemberRepository;

/** What an app serves: at its own address, and as a source of a server. */
@Singleton
public class AppPackages {
    /** A page follows a slower call by its execution id. */
    private static final ToolPackage.Waits WAITS = new ToolPackage.Waits(30, 30);

    private static final JsonNode CALL_SCHEMA = new JsonText("""
            {"type": "object", "properties": {"name": {"type": "string"}, "arguments": {"type": "object"}}, "required": ["name"]}
            """).read(JsonNode.class);

    private final ResourceRepository resources;
    private final MemberRepository members;
    private final AppTools appTools;
    private final AppPages pages;

    AppPackages(ResourceRepository resources, MemberRepository members, AppTools appTools, AppPages pages) {
        this.resources = resources;
        this.members = members;
        this.appTools = appTools;
        this.pages = pages;
    }

    /** To open a link is no consent, so it lacks the tools that would use the viewer's own access. */
    public ToolPackage atItsAddress(App app, boolean draft) {
        List<Tool> tools = ofPage(app, draft);
        Set<String> personal = new OwnAccessAnalyzer(
                        resources, app.organizationId(), ToolPackage.bare(app.name(), 0, tools), null)
                .permissionsByName()
                .keySet();
        return new ToolPackage(
                app.name(),
                "",
                null,
                WAITS,
                false,
                tools.stream().filter(tool -> !personal.contains(tool.name())).toList(),
                List.of());
    }

    /**
     * Adds to each tool that opens an app: the page's tools, which are not listed; one listed tool through which the page calls
     * those, and so need not know the server's names; and the tasks that the app publishes.
     */
    List<Tool> expand(List<Tool> delegated, Consumer<Relay> relays) {
        ToolNames names = new ToolNames();
        delegated.forEach(tool -> names.keep(tool.name()));
        return delegated.stream()
                .flatMap(
                        tool -> tool.source().kind() == Source.Kind.APP ? expand(tool, names, relays) : Stream.of(tool))
                .toList();
    }

    private Stream<Tool> expand(Tool open, ToolNames names, Consumer<Relay> relays) {
        App app = (App) resources.findById(open.source().resourceId());
        List<Tool> own = atItsAddress(app, false).tools();
        String prefix = open.name() + ".";
        String callName = names.assign(open.name() + "_call", app.id().toString(), '_');
        Operation call =
                new Operation(callName, "Only for the page of the app %s.".formatted(app.name()), CALL_SCHEMA, true);
        String uri = AppViews.of(open.operation()).orElseThrow();
        JsonNode resource =
                Json.object().put("uri", uri).put("name", app.name()).put("mimeType", AppViews.MEDIA_TYPE);
        relays.accept(new Relay(
                app.source(),
                null,
                new McpContents(List.of(resource), List.of(), List.of()),
                false,
                Map.of(uri, uri + "#" + callName)));
        List<UUID> publishedIds = app.published().orElseThrow().definition().toolIds();
        return Stream.of(
                        Stream.of(
                                new Tool(
                                        open.name(),
                                        open.source(),
                                        open.operation(),
                                        new Target.Text(
                                                app.target(open.operation()).text() + pages.urlOf(app))),
                                new Tool(
                                        callName,
                                        app.source(),
                                        AppViews.visibleTo(call, "app"),
                                        new Target.AppCall(prefix))),
                        own.stream()
                                .filter(tool -> tool.source().kind() == Source.Kind.TASK
                                        && publishedIds.contains(tool.source().resourceId()))
                                .map(tool -> tool.named(names.assign(
                                        open.name() + "_" + tool.name(),
                                        tool.source().resourceId().toString(),
                                        '_'))),
                        own.stream()
                                .map(tool -> new Tool(
                                        prefix + tool.name(),
                                        tool.source(),
                                        AppViews.visibleTo(tool.operation()),
                                        tool.target())))
                .flatMap(tools -> tools);
    }

    private List<Tool> ofPage(App app, boolean draft) {
        return appTools.ofPage(app, draft, id -> members.find(new Caller(app.organizationId(), id)));
    }
}
