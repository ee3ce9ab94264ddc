package qbash.registry.tools.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.json.Json;
import qbash.contracts.operation.AppViews;
import qbash.registry.catalog.app.AppService;
import qbash.registry.execution.record.RecordService;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** What an app's page, and its host, ask of the registry. */
@Singleton
class PageTools implements ToolHandlerGroup {
    /** The URI ends with the name of the tool through which the page is to call. */
    record Read(String uri) {}

    private final AppService apps;
    private final RecordService records;

    PageTools(AppService apps, RecordService records) {
        this.apps = apps;
        this.records = records;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                new BuiltInTool<>(AppViews.READ, Read.class, this::read),
                BuiltInTool.of(
                        "records_query",
                        RecordService.Query.class,
                        (call, query) -> records.query(call.invocation(), query)),
                BuiltInTool.of(
                        "records_create",
                        RecordService.NewRecord.class,
                        (call, wanted) -> records.create(call.invocation(), wanted)),
                BuiltInTool.of(
                        "records_update",
                        RecordService.Change.class,
                        (call, change) -> records.update(call.invocation(), change)),
                BuiltInTool.action(
                        "records_delete",
                        RecordService.Removal.class,
                        (call, removal) -> records.delete(call.invocation(), removal)));
    }

    private BuiltInResult read(BuiltInCall call, Read wanted) {
        ObjectNode result = Json.object();
        result.putArray("contents")
                .addObject()
                .put("uri", wanted.uri())
                .put("mimeType", AppViews.MEDIA_TYPE)
                .put(
                        "text",
                        apps.pageOnServer(
                                call.invocation().source().resourceId(),
                                wanted.uri().replaceFirst(".*#", "")));
        return BuiltInResult.ofContent(result);
    }
}
