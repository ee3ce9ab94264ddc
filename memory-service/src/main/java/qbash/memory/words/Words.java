package qbash.memory.words;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.icu.segmentation.ICUTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import qbash.common.text.StoredText;

/**
 * The words of a text as the index holds them: split by Unicode's rules, without case or accents, and stemmed as
 * English. Changing any of that means indexing every stored document again.
 */
public record Words(Map<String, Occurrence> byTerm) {
    private static final int MAX_TERM_LENGTH = 100;
    private static final Analyzer ANALYZER = new Analyzer() {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new ICUTokenizer();
            TokenStream folded = new ICUFoldingFilter(new EnglishPossessiveFilter(words));
            return new TokenStreamComponents(words, new PorterStemFilter(folded));
        }
    };

    /** {@code firstOffset} counts code points, as Postgres does. */
    public record Occurrence(int frequency, int firstOffset) {}

    public static Words of(String name, String content) {
        Map<String, Occurrence> byTerm = scan(content);
        scan(name).forEach((term, inName) -> byTerm.merge(term, new Occurrence(inName.frequency, 0), Words::combine));
        return new Words(byTerm);
    }

    public static Set<String> termsOf(String query) {
        return scan(query).keySet();
    }

    public int count() {
        return byTerm.values().stream().mapToInt(Occurrence::frequency).sum();
    }

    private static Map<String, Occurrence> scan(String text) {
        Map<String, Occurrence> byTerm = new HashMap<>();
        try (TokenStream tokens = ANALYZER.tokenStream("", text)) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            OffsetAttribute position = tokens.addAttribute(OffsetAttribute.class);
            int chars = 0;
            int codePoints = 0;
            tokens.reset();
            while (tokens.incrementToken()) {
                codePoints += text.codePointCount(chars, position.startOffset());
                chars = position.startOffset();
                byTerm.merge(shorten(term.toString()), new Occurrence(1, codePoints), Words::combine);
            }
            tokens.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return byTerm;
    }

    private static String shorten(String term) {
        return term.length() <= MAX_TERM_LENGTH ? term : StoredText.clean(term.substring(0, MAX_TERM_LENGTH));
    }

    private static Occurrence combine(Occurrence first, Occurrence later) {
        return new Occurrence(first.frequency + later.frequency, first.firstOffset);
    }
}
