package qbash.memory;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderOperationApi;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.text.StoredText;
import qbash.memory.document.Author;
import qbash.memory.document.DocumentReadService;
import qbash.memory.document.DocumentRepository;
import qbash.memory.document.DocumentWriteService;
import qbash.memory.document.Replacement;
import qbash.memory.graph.GraphOperations;
import qbash.memory.proposition.PropositionService;
import qbash.memory.search.HybridSearch;
import qbash.memory.search.KeywordSearch;
import qbash.memory.search.LineSearch;
import qbash.memory.search.SearchRequest;
import qbash.memory.transfer.ImportService;
import qbash.memory.transfer.ImportView;
import qbash.memory.transfer.NewDocumentReader;
import qbash.memory.transfer.SyncService;
import qbash.runtime.budget.Budget;
import qbash.runtime.budget.HeapBudgets;

@RunOnVirtualThread
public class OperationResource implements FolderOperationApi {
    private final DocumentReadService reader;
    private final DocumentWriteService writer;
    private final NewDocumentReader newDocuments;
    private final KeywordSearch keywords;
    private final HybridSearch hybrid;
    private final ImportService imports;
    private final PropositionService propositions;
    private final LineSearch lines;
    private final SyncService syncs;
    private final GraphOperations graphs;

    OperationResource(
            DocumentReadService reader,
            DocumentWriteService writer,
            NewDocumentReader newDocuments,
            KeywordSearch keywords,
            HybridSearch hybrid,
            ImportService imports,
            PropositionService propositions,
            LineSearch lines,
            SyncService syncs,
            GraphOperations graphs) {
        this.reader = reader;
        this.writer = writer;
        this.newDocuments = newDocuments;
        this.keywords = keywords;
        this.hybrid = hybrid;
        this.imports = imports;
        this.propositions = propositions;
        this.lines = lines;
        this.syncs = syncs;
        this.graphs = graphs;
    }

    @Override
    public JsonNode invoke(Invocation call) {
        List<Violation> unstorable = StoredText.check(call.arguments());
        if (!unstorable.isEmpty()) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, Violation.join(unstorable) + ".");
        }
        if (call.source().kind() == Source.Kind.GRAPH) {
            return ToolResults.json(graphs.execute(call));
        }
        FolderKey folder =
                new FolderKey(call.caller().organizationId(), call.source().resourceId());
        try (Budget.Reservation reservation =
                HeapBudgets.LARGE_REQUESTS.open(call.caller().personId())) {
            return ToolResults.json(execute(call, folder, reservation));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public JsonNode transfer(Invocation call) {
        return invoke(call);
    }

    private Object execute(Invocation call, FolderKey folder, Budget.Reservation reservation) throws IOException {
        Author author = Author.of(call);
        return switch (call.operation()) {
            case "memories_get" -> reader.get(folder, call.read(DocumentReadService.Reading.class), reservation);
            case "memories_query", "memories_list_all" ->
                reader.list(folder, call.read(DocumentRepository.Filter.class));
            case "memories_history" -> reader.history(folder, call.read(DocumentReadService.Lookup.class));
            case "memories_get_propositions" -> propositions.page(call, folder, reservation);
            case "memories_status", "memories_export" -> reader.status(folder);
            case "memories_search" -> keywords.search(folder, call.read(SearchRequest.class));
            case "memories_vector_search" -> hybrid.search(folder, call.read(SearchRequest.class));
            case "memories_grep" -> lines.search(folder, call.read(LineSearch.Request.class), reservation);
            case "memories_create" -> writer.create(folder, author, newDocuments.read(call));
            case "memories_update" -> writer.update(folder, author, call.read(DocumentWriteService.Change.class));
            case "memories_edit" ->
                writer.edit(folder, author, call.read(DocumentWriteService.Change.class), call.read(Replacement.class));
            case "memories_append" -> writer.append(folder, author, call.read(DocumentWriteService.Change.class));
            case "memories_archive" ->
                writer.archive(folder, author, call.read(DocumentWriteService.Change.class), true);
            case "memories_unarchive" ->
                writer.archive(folder, author, call.read(DocumentWriteService.Change.class), false);
            case "memories_restore" -> writer.restore(folder, author, call.read(DocumentWriteService.Change.class));
            case "memories_delete" -> writer.delete(folder, author, call.read(DocumentWriteService.Change.class));
            case "memories_import" -> imports.start(folder, call.caller(), call.read(ImportView.Request.class));
            case "memories_get_import" -> imports.get(folder, call.read(ImportView.Lookup.class));
            case "memories_list_imports" -> imports.list(folder);
            case "memories_list_sources" -> syncs.list(folder);
            case "memories_sync" -> syncs.start(folder, call.caller(), call.read(ImportView.Request.class));
            default ->
                throw new QbashException(ErrorCode.UNKNOWN_TOOL, "A folder has no operation " + call.operation() + ".");
        };
    }
}
