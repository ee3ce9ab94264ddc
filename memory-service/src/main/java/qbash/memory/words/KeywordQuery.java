package qbash.memory.words;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import qbash.contracts.memory.Language;

/**
 * What someone typed, as the index needs it.
 *
 * @param terms to rank by, with how often each was typed. The language's commonest words are left out, unless there are no others
 * @param inner those that every exact match has. The first and last word may be parts of longer ones
 */
public record KeywordQuery(String text, Map<String, Integer> terms, Set<String> inner, String folded) {
    /** What is one term in any text, whatever its case there. */
    private static final Pattern PLAIN_WORD = Pattern.compile("[a-z]+");

    /** Snowball's lists, which have the words that questions are made of. */
    private static final Map<Language, CharArraySet> COMMON = new ConcurrentHashMap<>();

    private static CharArraySet commonWords(Language language) {
        try (InputStream list =
                SnowballFilter.class.getResourceAsStream(language.name().toLowerCase(Locale.ROOT) + "_stop.txt")) {
            return WordlistLoader.getSnowballWordSet(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static KeywordQuery of(String text, Language language) {
        CharArraySet common = COMMON.computeIfAbsent(language, KeywordQuery::commonWords);
        String folded = TextAnalyzer.fold(text).strip();
        String telling = TextAnalyzer.SPACE
                .splitAsStream(text)
                .filter(word -> !common.contains(word.toLowerCase(Locale.ROOT)))
                .collect(Collectors.joining(" "));
        Map<String, Integer> terms = TextAnalyzer.of(telling, language);
        if (terms.isEmpty()) {
            terms = TextAnalyzer.of(text, language);
        }
        List<String> words = TextAnalyzer.SPACE.splitAsStream(folded).toList();
        String plain = words.stream()
                .limit(Math.max(0, words.size() - 1))
                .skip(1)
                .filter(PLAIN_WORD.asMatchPredicate())
                .collect(Collectors.joining(" "));
        Set<String> inner = new HashSet<>(TextAnalyzer.of(plain, language).keySet());
        inner.retainAll(terms.keySet());
        return new KeywordQuery(text.strip(), terms, inner, folded);
    }

    /** For {@code like}. */
    String pattern() {
        return "%" + folded.replaceAll("[\\\\%_]", "\\\\$0") + "%";
    }
}
