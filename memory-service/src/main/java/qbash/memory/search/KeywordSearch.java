package qbash.memory.search;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.Language;
import qbash.memory.document.DocumentRepository;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.storage.Page;
import qbash.memory.words.Bm25Scores;
import qbash.memory.words.KeywordQuery;
import qbash.memory.words.WordIndex;

/** Documents that contain the whole query come first; within each group, the order is BM25's. */
@Singleton
public class KeywordSearch {
    /** Up to this many documents, reading them is quicker than asking the trigram index. */
    private static final int FEW = 2_000;

    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final WordIndex index;
    private final HitRepository hits;

    KeywordSearch(FolderRepository folders, DocumentRepository documents, WordIndex index, HitRepository hits) {
        this.folders = folders;
        this.documents = documents;
        this.index = index;
        this.hits = hits;
    }

    public Page<Hit> search(FolderKey key, SearchRequest search) {
        Optional<Folder> known = folders.find(key);
        KeywordQuery query = search.parsed(known.map(Folder::language).orElse(Language.ENGLISH));
        return known.map(folder -> {
                    Bm25Scores scores = index.score(folder, query);
                    List<Match> ranked = rank(
                            folder,
                            query,
                            scores,
                            among(documents.having(folder, search.metadata())),
                            true,
                            search.needed());
                    List<Match> kept = ranked.stream()
                            .filter(match -> match.exact() || !search.exact())
                            .toList();
                    return hits.show(folder, query, scores.weights(), search.page(kept));
                })
                .orElse(new Page<>(List.of(), null));
    }

    static IntPredicate among(Optional<BitSet> allowed) {
        return number -> allowed.isEmpty() || allowed.get().get(number);
    }

    /** A score is between 0 and 1, and 1 more for an exact match. With {@code inWords}, a document counts that has the query only inside longer words. */
    List<Match> rank(
            Folder folder, KeywordQuery query, Bm25Scores scores, IntPredicate qualifies, boolean inWords, int count) {
        Set<Integer> exact = new LinkedHashSet<>(bestExact(folder, query, scores, qualifies, inWords, count));
        return Stream.concat(exact.stream(), scores.best(scores.all().filter(qualifies), count).stream())
                .distinct()
                .limit(count)
                .map(number -> {
                    double bm25 = scores.of(number);
                    return new Match(
                            number, (exact.contains(number) ? 1 : 0) + bm25 / (1 + bm25), exact.contains(number), null);
                })
                .toList();
    }

    /** For a common query, the best by words are exact matches already. For a long one, few documents could be. */
    private List<Integer> bestExact(
            Folder folder, KeywordQuery query, Bm25Scores scores, IntPredicate qualifies, boolean inWords, int count) {
        int[] possible = scores.complete().filter(qualifies).toArray();
        List<Integer> candidates = scores.best(IntStream.of(possible), Math.max(FEW, 2 * count));
        // Many of the documents that have one word's stem have the word itself. Few of those that have a phrase's words
        // have the phrase.
        boolean promising = query.terms().size() == 1 || possible.length <= FEW;
        List<Integer> found = new ArrayList<>();
        int read = 0;
        while (found.size() < count && read < candidates.size() && (read == 0 || promising)) {
            int next = Math.min(candidates.size(), Math.max(2 * count, 4 * read));
            found.addAll(index.containing(folder, query, candidates.subList(read, next)));
            read = next;
        }
        boolean hasReadAll =
                read == possible.length && (!inWords || !query.inner().isEmpty());
        List<Integer> all = found.size() < count && !hasReadAll ? index.containing(folder, query) : found;
        return scores.best(
                all.stream()
                        .mapToInt(Integer::intValue)
                        .filter(qualifies.and(number -> inWords || scores.of(number) > 0)),
                count);
    }
}
