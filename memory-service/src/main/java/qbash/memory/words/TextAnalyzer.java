package qbash.memory.words;

import static java.util.Objects.requireNonNullElseGet;

import com.ibm.icu.text.Normalizer2;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.icu.ICUNormalizer2Filter;
import org.apache.lucene.analysis.icu.segmentation.ICUTokenizer;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import qbash.contracts.memory.Language;
import qbash.contracts.text.StoredText;

/**
 * Text as the index holds it: split by Unicode's rules, with identifiers both whole and in their parts, without case or
 * accents, and stemmed in the folder's language. A change here needs a migration that empties the index and zeroes each folder's counts, for
 * {@code ReindexWorker} to fill.
 */
public final class TextAnalyzer {
    private static final int MAX_TERM_LENGTH = 100;
    static final Pattern SPACE = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    private static final int SPLITTING = WordDelimiterGraphFilter.PRESERVE_ORIGINAL
            | WordDelimiterGraphFilter.GENERATE_WORD_PARTS
            | WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS
            | WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE;

    /** Lucene would keep one for each thread, but a virtual thread lasts for one call, and one is slow to make. */
    private static final Map<Language, Queue<Chain>> IDLE = new ConcurrentHashMap<>();

    private record Chain(Tokenizer source, TokenStream tokens) {
        static Chain create(Language language) {
            Tokenizer words = new ICUTokenizer();
            if (language == Language.ENGLISH) {
                TokenStream parts = new WordDelimiterGraphFilter(new EnglishPossessiveFilter(words), SPLITTING, null);
                return new Chain(words, new PorterStemFilter(new ICUFoldingFilter(parts)));
            }
            // Their endings have accents, so those go last.
            TokenStream parts = new ICUNormalizer2Filter(new WordDelimiterGraphFilter(words, SPLITTING, null));
            String stemmer =
                    language.name().charAt(0) + language.name().substring(1).toLowerCase(Locale.ROOT);
            return new Chain(words, new ICUFoldingFilter(new SnowballFilter(parts, stemmer)));
        }
    }

    private TextAnalyzer() {}

    /** How often each term occurs. */
    public static Map<String, Integer> of(String text, Language language) {
        Map<String, Integer> counts = new HashMap<>();
        Queue<Chain> idle = IDLE.computeIfAbsent(language, _ -> new ArrayBlockingQueue<>(16));
        Chain chain = requireNonNullElseGet(idle.poll(), () -> Chain.create(language));
        chain.source().setReader(new StringReader(text));
        try (TokenStream tokens = chain.tokens()) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                if (!term.isEmpty()) {
                    counts.merge(shorten(term.toString()), 1, Integer::sum);
                }
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        idle.offer(chain);
        return counts;
    }

    /** For exact matches, to which case, the width of letters and the kind of space make no difference. */
    public static String fold(String text) {
        return SPACE.matcher(Normalizer2.getNFKCCasefoldInstance().normalize(text))
                .replaceAll(" ");
    }

    private static String shorten(String term) {
        return term.length() <= MAX_TERM_LENGTH ? term : StoredText.clean(term.substring(0, MAX_TERM_LENGTH));
    }
}
