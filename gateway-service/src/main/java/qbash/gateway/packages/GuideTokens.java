package qbash.gateway.packages;

import com.fasterxml.jackson.databind.node.ObjectNode;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Target;
import qbash.contracts.packages.ToolPackage;
import qbash.gateway.schema.PortableSchema;

/** The argument with which a call shows that its caller has read the server's guide. */
public final class GuideTokens {
    static final String ARGUMENT = "guide_token";

    private GuideTokens() {}

    /** A tool's own {@code guide_token} keeps its name, and ours gives way. */
    static String argumentFor(PortableSchema schema) {
        String name = ARGUMENT;
        while (schema.declares(name)) {
            name = "server_" + name;
        }
        return name;
    }

    static void addTo(ObjectNode listed, PortableSchema schema) {
        String name = argumentFor(schema);
        listed.withObjectProperty("properties")
                .putObject(name)
                .put("type", "string")
                .put("description", "The guide_token that read_server_guide returned. Call that first.");
        listed.withArrayProperty("required").add(name);
    }

    /** Refuses a call to one of the package's own tools that lacks the present token. A view has read no guide. */
    public static void require(LoadedPackage tools, RequestedTool requested) {
        ToolPackage.Guide guide = tools.definition().guide();
        if (guide == null
                || GatewayTools.isCompanion(requested.tool())
                || requested.tool().name().equals(AppViews.READ)
                || requested.tool().target() instanceof Target.McpContent
                || !AppViews.isForModels(requested.tool().operation())
                || guide.token().equals(requested.guideToken())) {
            return;
        }
        String fault = requested.guideToken() == null
                ? "This call has no guide token"
                : "This call has an invalid guide token; the guide may have changed";
        throw new QbashException(
                ErrorCode.INVALID_GUIDE_TOKEN,
                fault + ". Call read_server_guide, read the guide, and call again with its guide_token."
                        + " If you have no such tool, refresh your list of tools.");
    }
}
