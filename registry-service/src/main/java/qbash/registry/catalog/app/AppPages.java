package qbash.registry.catalog.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.text.Bytes;
import qbash.contracts.text.Ids;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.runtime.http.PublicAddress;

/** Makes the document that a host shows: the design system, the script that gives {@code qbash}, and the app's own HTML. */
@Singleton
public class AppPages {
    static final String PLAIN = "plain";
    public static final List<String> BUILT_IN_DESIGNS = List.of(PLAIN, "compact", "soft");

    private static final Map<String, String> CSS = BUILT_IN_DESIGNS.stream()
            .collect(Collectors.toMap(name -> name, name -> Bytes.resource(AppPages.class, name + ".css")));
    private static final String SCRIPT =
            Bytes.resource(AppPages.class, "host.js") + Bytes.resource(AppPages.class, "widgets.js");

    private final ResourceRepository resources;
    private final PublicAddress address;

    AppPages(ResourceRepository resources, PublicAddress address) {
        this.resources = resources;
        this.address = address;
    }

    public String urlOf(App app) {
        return address.resolve("/apps/" + app.slug());
    }

    /** @param callTool on a server, the one tool through which the page calls its own */
    String compose(App app, AppRevision revision, @Nullable String callTool) {
        AppDefinition definition = revision.definition();
        String css = ownDesign(app, definition)
                .map(design -> design.css)
                .orElseGet(() -> definition.design().equals(PLAIN) ? "" : CSS.getOrDefault(definition.design(), ""));
        String head = """
                <!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
                <style>%s%s</style><script>{
                %s""".formatted(CSS.get(PLAIN), css.replace("</", "<\\/"), SCRIPT);
        ObjectNode settings = Json.object().put("callTool", callTool);
        return "%sconnect(%s)}</script>%s"
                .formatted(head, Json.text(settings).replace("<", "\\u003c"), revision.html());
    }

    /** One whose own design system has been deleted has the plain one. */
    String designName(App app, AppDefinition definition) {
        return ownDesign(app, definition)
                .map(Design::name)
                .orElse(CSS.containsKey(definition.design()) ? definition.design() : PLAIN);
    }

    private Optional<Design> ownDesign(App app, AppDefinition definition) {
        return Ids.parse(definition.design()).flatMap(id -> resources.byId(Design.class, app.organizationId(), id));
    }
}
