package qbash.registry.tools.app;

import com.google.javascript.jscomp.parsing.parser.Parser;
import com.google.javascript.jscomp.parsing.parser.SourceFile;
import com.google.javascript.jscomp.parsing.parser.util.ErrorReporter;
import com.google.javascript.jscomp.parsing.parser.util.SourcePosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import qbash.contracts.text.StoredText;

/** Finds what would fail in an app's page, as far as reading it can. */
public final class PageCheck {
    private static final int MAX_FAULTS = 10;
    private static final Pattern CALL = Pattern.compile("qbash\\.call\\(\\s*[\"'`]([\\w.-]+)[\"'`]\\s*[,)]");
    private static final Pattern COLLECTION = Pattern.compile("qbash\\.records\\(\\s*[\"'`]([\\w-]+)[\"'`]\\s*\\)");
    private static final Pattern UNAVAILABLE = Pattern.compile(
            "(?<![\\w.$])(?:window\\.)?((?:fetch|alert|confirm|prompt|XMLHttpRequest|WebSocket)(?=\\()|(?:localStorage|sessionStorage|indexedDB)(?=\\.\\w))");
    private static final Pattern IMPORT = Pattern.compile(
            "(?m)(?:^ *import\\b[^;\"'(]{0,200}|\\bimport\\()[\"']((?:https?:|[./@\\w])[^\"'\\s]{0,200})[\"']");
    private static final String SCRIPTS = "script:not([type]), script[type=module], script[type=text/javascript]";

    private PageCheck() {}

    public static List<String> faultsOf(String html, Collection<String> tools, Collection<String> collections) {
        Document page = Jsoup.parse(html);
        List<String> scripts = page.select(SCRIPTS).stream().map(Element::data).toList();
        String code = String.join("\n", scripts);
        return Stream.of(
                        html.isBlank() ? Stream.of("The page is empty.") : Stream.<String>empty(),
                        Stream.concat(
                                        page.select("[src], link[href]").stream()
                                                .map(element -> element.attr("src") + element.attr("href")),
                                        found(IMPORT, code))
                                .filter(address -> !address.isEmpty() && !address.startsWith("data:"))
                                .map(address -> "The page cannot load '%s', since it has no network. Put it inline."
                                        .formatted(StoredText.clean(address, 200))),
                        scripts.stream().flatMap(script -> syntaxErrorIn(script).stream()),
                        found(UNAVAILABLE, code).map(name -> "A page has no %s.".formatted(name)),
                        found(CALL, code)
                                .filter(name -> !tools.contains(name))
                                .map(name ->
                                        "The page calls '%s', which is none of its tools. It has what 'uses' lists, less what would use the viewer's own access: %s."
                                                .formatted(name, StoredText.clean(String.join(", ", tools), 2_000))),
                        found(COLLECTION, code)
                                .filter(name -> !collections.contains(name))
                                .map(name -> "The page uses the collection '%s', which is not under 'collections'."
                                        .formatted(name)))
                .flatMap(faults -> faults)
                .limit(MAX_FAULTS)
                .toList();
    }

    private static Stream<String> found(Pattern pattern, String code) {
        return pattern.matcher(code).results().map(match -> match.group(1)).distinct();
    }

    private static Optional<String> syntaxErrorIn(String script) {
        List<String> errors = new ArrayList<>();
        ErrorReporter reporter = new ErrorReporter() {
            @Override
            protected void reportError(SourcePosition at, String message) {
                errors.add("Line %d of a script cannot be read: %s."
                        .formatted(at.line + 1, StoredText.clean(message, 200)));
            }

            @Override
            protected void reportWarning(SourcePosition at, String message) {}
        };
        try {
            var _ = new Parser(new Parser.Config(), reporter, new SourceFile("script", script)).parseProgram();
        } catch (StackOverflowError tooDeep) {
            return Optional.of("A script is nested too deeply.");
        }
        return errors.stream().findFirst();
    }
}
