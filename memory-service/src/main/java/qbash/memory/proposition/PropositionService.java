package qbash.memory.proposition;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.util.List;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.operation.Invocation;
import qbash.memory.document.DocumentReadService;
import qbash.memory.document.DocumentView;
import qbash.memory.passage.Proposition;
import qbash.memory.storage.Page;
import qbash.runtime.budget.Budget;

/** A document's short statements: its sentences, or what the folder's model makes of them. */
@Singleton
public class PropositionService {
    private static final int SENTENCES_PER_PAGE = 500;

    /** A page is one call of the model, which has to end before the caller gives up. */
    private static final int CHARACTERS_FOR_A_MODEL = 4_000;

    private final DocumentReadService reader;
    private final PropositionRewriter rewriter;

    PropositionService(DocumentReadService reader, PropositionRewriter rewriter) {
        this.reader = reader;
        this.rewriter = rewriter;
    }

    public Page<Proposition> page(Invocation call, FolderKey folder, Budget.Reservation reservation) {
        DocumentReadService.Lookup lookup = call.read(DocumentReadService.Lookup.class);
        int after = lookup.cursor() == null ? -1 : Page.position(lookup.cursor(), Integer::parseInt);
        DocumentView document = reader.get(folder, new DocumentReadService.Reading(lookup, 0, null, null), reservation)
                .document();
        List<Proposition> sentences = Proposition.bySentence(requireNonNull(document.content()))
                .filter(sentence -> sentence.start() > after)
                .limit(SENTENCES_PER_PAGE + 1)
                .toList();
        boolean byModel = call.source().modelId() != null && !sentences.isEmpty();
        Page<Proposition> page = Page.of(
                sentences, byModel ? fitting(sentences) : SENTENCES_PER_PAGE, last -> Integer.toString(last.start()));
        return byModel ? new Page<>(rewriter.rewrite(call, folder, document, page.results()), page.cursor()) : page;
    }

    private static int fitting(List<Proposition> sentences) {
        int end = sentences.getFirst().start() + CHARACTERS_FOR_A_MODEL;
        return Math.clamp(
                sentences.stream().takeWhile(sentence -> sentence.end() <= end).count(), 1, SENTENCES_PER_PAGE);
    }
}
