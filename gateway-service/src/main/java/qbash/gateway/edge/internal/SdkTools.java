package qbash.gateway.edge.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.run.SdkCall;
import qbash.contracts.text.StoredText;
import qbash.gateway.packages.GatewayTools;
import qbash.gateway.packages.HostTools;
import qbash.gateway.packages.LoadedPackage;

/** Finds the tool that an SDK call means: among its server's for a snippet, and among its bindings for a task. */
final class SdkTools {
    private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]+");

    private SdkTools() {}

    static Tool find(LoadedPackage tools, SdkCall call, JsonNode arguments) {
        if (tools.runsCode()) {
            return ofServer(tools, call);
        }
        return switch (call.kind()) {
            case HOST -> HostTools.find(tools.definition(), call.operation(), arguments);
            case SERVER -> ofBindings(tools.definition(), call.operation());
            default -> BoundTools.find(tools.definition(), call);
        };
    }

    private static Tool ofServer(LoadedPackage server, SdkCall call) {
        if (call.kind() == Source.Kind.SERVER) {
            Tool named = server.named(call.operation());
            if (!AppViews.isForModels(named.operation())) {
                throw unknown("The tool '%s' is only for its app's view.".formatted(named.name()));
            }
            return named;
        }
        return GatewayTools.OF_SNIPPETS.stream()
                .filter(tool ->
                        call.kind() == Source.Kind.GENERAL && tool.name().equals(call.operation()))
                .findFirst()
                .orElseThrow(() ->
                        unknown("Code can reach only this server's tools, with qbash.tools.call(name, arguments)."));
    }

    /** By the names that a server would give them, so that a snippet works as a task. */
    private static Tool ofBindings(ToolPackage bindings, String name) {
        String wanted = plain(name);
        List<Tool> bound = bindings.tools().stream()
                .filter(tool -> tool.source().id() != null && tool.source().kind() != Source.Kind.GENERAL)
                .toList();
        List<Tool> meant = Stream.<Predicate<Tool>>of(
                        tool -> tool.name().equals(name),
                        tool -> plain(tool.name()).equals(wanted),
                        tool -> prefixed(tool).equals(wanted))
                .map(matches -> bound.stream().filter(matches).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow(() -> unknown(
                        "This task can use no tool named '%s'. List its folder, graph, account or task under uses."
                                .formatted(StoredText.clean(name, 200))));
        List<String> choices = meant.stream().map(SdkTools::prefixed).distinct().toList();
        if (meant.stream()
                        .map(tool -> tool.source().id() + tool.name())
                        .distinct()
                        .count()
                > 1) {
            throw unknown("This task has several tools of this name, so say which: %s."
                    .formatted(String.join(", ", choices)));
        }
        return meant.getFirst();
    }

    private static String prefixed(Tool tool) {
        return plain(tool.source().name() + "_" + tool.name());
    }

    private static String plain(String name) {
        return SEPARATORS.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("_");
    }

    private static QbashException unknown(String message) {
        return new QbashException(ErrorCode.UNKNOWN_TOOL, message);
    }
}
