package qbash.memory.search;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FolderKey;
import qbash.memory.document.DocumentRepository;
import qbash.memory.embedding.NeighbourRepository;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.model.Embedder;
import qbash.memory.model.EmbedderProvider;
import qbash.memory.model.Vector;
import qbash.memory.storage.Page;
import qbash.memory.words.Bm25Scores;
import qbash.memory.words.KeywordQuery;
import qbash.memory.words.WordIndex;

/** Merges the ranking by meaning and the ranking by words, by their scaled scores, and reorders the best of them. */
@Singleton
public class HybridSearch {
    /** How many of each ranking are merged. It is the same for every page, so that pages agree. */
    private static final int DEPTH = 100;

    /** A query that so few documents contain is a name or an identifier. Those come first, since a model knows nothing of it. */
    private static final int RARE = 5;

    /** To have these only inside longer words, as "scary" has "car", says nothing of meaning. */
    private static final Pattern PLAIN_WORDS = Pattern.compile("[\\p{IsLatin}\\s]+");

    private static final Comparator<Match> BEST_FIRST =
            Comparator.comparingDouble(Match::score).reversed();

    private record ByWords(List<Match> matches, Bm25Scores scores) {}

    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final EmbedderProvider embedderProvider;
    private final WordIndex index;
    private final KeywordSearch keywords;
    private final NeighbourRepository neighbours;
    private final HitRepository hits;
    private final RelevanceFeedback feedback;

    HybridSearch(
            FolderRepository folders,
            DocumentRepository documents,
            EmbedderProvider embedderProvider,
            WordIndex index,
            KeywordSearch keywords,
            NeighbourRepository neighbours,
            HitRepository hits,
            RelevanceFeedback feedback) {
        this.folders = folders;
        this.documents = documents;
        this.embedderProvider = embedderProvider;
        this.index = index;
        this.keywords = keywords;
        this.neighbours = neighbours;
        this.hits = hits;
        this.feedback = feedback;
    }

    public Page<Hit> search(FolderKey key, SearchRequest search) {

        Folder folder = folders.find(key)
                .filter(Folder::searchable)
                .orElseThrow(
                        () -> new QbashException(
                                ErrorCode.NOT_SEARCHABLE,
                                "This folder is not searchable by meaning. Its owner can turn on searchable_by_ai; until then, use memories_search."));
        KeywordQuery query = search.parsed(folder.language());
        Embedder embedder = embedderProvider.require();
        Optional<BitSet> allowed = documents.having(folder, search.metadata());
        boolean plain = PLAIN_WORDS.matcher(query.text()).matches();
        CompletableFuture<ByWords> meanwhile = CompletableFuture.supplyAsync(
                () -> {
                    Bm25Scores scores = index.score(folder, query);
                    return new ByWords(
                            keywords.rank(folder, query, scores, KeywordSearch.among(allowed), !plain, DEPTH), scores);
                },
                Thread::startVirtualThread);
        Vector meaning = embedder.query(query.text());
        List<NeighbourRepository.Neighbour> byMeaning =
                neighbours.nearest(folder, embedder, meaning, allowed, DEPTH, DEPTH / 2);
        ByWords byWords = meanwhile.join();

        double threshold = requireNonNullElse(search.threshold(), 0.0);
        List<Match> merged = merge(byWords, byMeaning);
        int wanted = threshold == 0 ? Math.max(RelevanceFeedback.POOL, search.needed()) : merged.size();
        List<Match> measured = measure(merged, wanted, numbers -> neighbours.among(folder, embedder, meaning, numbers));
        boolean rare = byWords.matches().stream().filter(Match::exact).count() <= RARE;
        List<Match> kept = feedback.rescore(folder, measured).stream()
                .map(match -> rare && match.exact() ? match.scored(1 + match.score()) : match)
                .sorted(BEST_FIRST)
                .filter(match -> threshold == 0
                        || (match.closest() != null && match.closest().similarity() >= threshold))
                .toList();
        return hits.show(folder, query, byWords.scores().weights(), search.page(kept));
    }

    /** In each ranking the best gets a half, and one that only just made it gets nothing. */
    private static List<Match> merge(ByWords byWords, List<NeighbourRepository.Neighbour> byMeaning) {
        DoubleSummaryStatistics words = byWords.matches().stream()
                .mapToDouble(match -> byWords.scores().of(match.number()))
                .summaryStatistics();
        DoubleSummaryStatistics meanings = byMeaning.stream()
                .limit(DEPTH)
                .mapToDouble(NeighbourRepository.Neighbour::similarity)
                .summaryStatistics();
        Map<Integer, Match> merged = new LinkedHashMap<>();
        for (Match match : byWords.matches()) {
            merged.put(
                    match.number(),
                    match.scored(share(
                            byWords.scores().of(match.number()),
                            words.getCount() < DEPTH ? 0 : words.getMin(),
                            words.getMax())));
        }
        byMeaning.stream()
                .limit(DEPTH)
                .forEach(closest -> merged.merge(
                        closest.number(),
                        new Match(
                                closest.number(),
                                share(closest.similarity(), meanings.getMin(), meanings.getMax()),
                                false,
                                closest),
                        (found, near) ->
                                new Match(found.number(), found.score() + near.score(), found.exact(), closest)));
        return merged.values().stream().sorted(BEST_FIRST).toList();
    }

    private static double share(double score, double worst, double best) {
        return best > worst ? (score - worst) / (best - worst) / 2 : 0.5;
    }

    /** Gives a similarity to those among the first {@code count} that only their words found, and to exact ones, which may yet come first. */
    private static List<Match> measure(
            List<Match> matches, int count, Function<List<Integer>, List<NeighbourRepository.Neighbour>> closestOf) {
        List<Integer> unmeasured = Stream.concat(
                        matches.stream().limit(count),
                        matches.stream().skip(count).filter(Match::exact).limit(RARE))
                .filter(match -> match.closest() == null)
                .map(Match::number)
                .toList();
        Map<Integer, NeighbourRepository.Neighbour> found = closestOf.apply(unmeasured).stream()
                .collect(Collectors.toMap(NeighbourRepository.Neighbour::number, neighbour -> neighbour));
        return matches.stream()
                .map(match -> new Match(
                        match.number(),
                        match.score(),
                        match.exact(),
                        found.getOrDefault(match.number(), match.closest())))
                .toList();
    }
}
