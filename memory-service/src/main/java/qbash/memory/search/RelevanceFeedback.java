package qbash.memory.search;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import qbash.memory.folder.Folder;

/**
 * Moves up the results that resemble the best few, in meaning and in words. Relevant documents are more like each other
 * than like a short query. It reads only the results' own passages, so its time does not grow with the folder.
 */
@Singleton
class RelevanceFeedback {
    /** How many results it reorders. */
    static final int POOL = 50;

    private static final int TRUSTED = 5;
    private static final double MEANING_WEIGHT = 2;
    private static final double WORDS_WEIGHT = 1;
    private static final double TOTAL_WEIGHT = 1 + MEANING_WEIGHT + WORDS_WEIGHT;

    private final HitRepository hits;

    RelevanceFeedback(HitRepository hits) {
        this.hits = hits;
    }

    /** Takes matches best first, and gives each a new score. Both are between 0 and 1. */
    List<Match> rescore(Folder folder, List<Match> ranked) {
        List<Match> pool = ranked.stream()
                .limit(POOL)
                .filter(match -> match.closest() != null)
                .toList();
        Map<Integer, Double> trust = pool.stream()
                .limit(TRUSTED)
                .collect(Collectors.toMap(Match::number, match -> match.score() * match.score()));
        List<HitRepository.Candidate> candidates = hits.compare(
                folder,
                pool.stream().map(match -> requireNonNull(match.closest())).toList(),
                pool.stream()
                        .map(match -> trust.getOrDefault(match.number(), 0.0))
                        .toList());
        Map<Integer, Double> inMeaning = relative(candidates.stream()
                .collect(Collectors.toMap(HitRepository.Candidate::number, HitRepository.Candidate::likeness)));
        Map<Integer, Double> inWords = relative(likenessInWords(candidates, trust));
        return IntStream.range(0, ranked.size())
                .mapToObj(rank -> {
                    Match match = ranked.get(rank);
                    // One that still waits for its vectors keeps its standing.
                    double unknown = rank < POOL ? match.score() : 0;
                    return match.scored((match.score()
                                    + MEANING_WEIGHT * inMeaning.getOrDefault(match.number(), unknown)
                                    + WORDS_WEIGHT * inWords.getOrDefault(match.number(), unknown))
                            / TOTAL_WEIGHT);
                })
                .toList();
    }

    /** The cosine with the trusted ones, in which a word counts more the fewer candidates have it. */
    private static Map<Integer, Double> likenessInWords(
            List<HitRepository.Candidate> candidates, Map<Integer, Double> trust) {
        Map<String, Double> rarity = new HashMap<>();
        candidates.forEach(
                candidate -> Stream.of(candidate.terms()).forEach(term -> rarity.merge(term, 1.0, Double::sum)));
        rarity.replaceAll((_, having) -> Math.pow(Math.log((candidates.size() + 1) / having), 2));
        Map<String, Double> wanted = new HashMap<>();
        for (HitRepository.Candidate candidate : candidates) {
            if (trust.containsKey(candidate.number())) {
                double share = trust.get(candidate.number()) / Math.sqrt(sum(candidate, rarity));
                Stream.of(candidate.terms())
                        .forEach(term -> wanted.merge(term, share * rarity.getOrDefault(term, 0.0), Double::sum));
            }
        }
        return candidates.stream()
                .collect(Collectors.toMap(
                        HitRepository.Candidate::number,
                        candidate -> candidate.terms().length == 0
                                ? 0
                                : sum(candidate, wanted) / Math.sqrt(sum(candidate, rarity))));
    }

    private static double sum(HitRepository.Candidate candidate, Map<String, Double> byTerm) {
        return Stream.of(candidate.terms())
                .mapToDouble(term -> byTerm.getOrDefault(term, 0.0))
                .sum();
    }

    private static Map<Integer, Double> relative(Map<Integer, Double> values) {
        double best = values.values().stream().reduce(Double.MIN_NORMAL, Math::max);
        return values.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> Math.max(0, entry.getValue()) / best));
    }
}
