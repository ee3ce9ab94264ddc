package qbash.memory.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.WriteLimitReachedException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.html.HtmlMapper;
import org.apache.tika.parser.html.IdentityHtmlMapper;
import org.apache.tika.sax.BodyContentHandler;
import org.apache.tika.sax.ToMarkdownContentHandler;
import org.apache.tika.sax.ToTextContentHandler;
import org.apache.tika.sax.WriteOutContentHandler;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import qbash.contracts.text.StoredText;

/** The program that {@link DocumentParser} runs. For each line of its input it reads a file, and answers with a line. */
public final class ParserProcess {
    static final int MAX_CHARACTERS = 16_000_000;
    static final String INPUT = "file";
    static final String OUTPUT = "text";

    private static final int MAX_LINKS = 50_000;
    private static final int MAX_LINK_BYTES = 2_000;

    enum Job {
        TEXT,
        MARKDOWN,
        HTML,
        /** What a page tells robots, and then its links, a line for each. */
        LINKS
    }

    enum Answer {
        DONE,
        ENCRYPTED,
        TOO_LONG,
        UNREADABLE
    }

    private ParserProcess() {}

    /** A line has a job and, for a page, its address and character set. */
    public static void main(String[] arguments) throws IOException {
        PrintStream answers = System.out;
        System.setOut(System.err);
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Parser parser = new AutoDetectParser();
        for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
            String[] words = line.split(" ", -1);
            answers.println(
                    Job.valueOf(words[0]) == Job.LINKS ? listLinks(words[1], words[2]) : execute(parser, words));
            answers.flush();
        }
    }

    private static Answer execute(Parser parser, String[] words) {
        Job job = Job.valueOf(words[0]);
        ParseContext context = new ParseContext();
        // The usual mapper drops emphasis and code.
        context.set(HtmlMapper.class, IdentityHtmlMapper.INSTANCE);
        try (Writer out = new OutputStreamWriter(Files.newOutputStream(Path.of(OUTPUT)), UTF_8);
                TikaInputStream in = job == Job.HTML
                        ? TikaInputStream.get(essenceOf(words[1], words[2]).getBytes(UTF_8))
                        : TikaInputStream.get(Path.of(INPUT))) {
            ContentHandler writer =
                    job == Job.TEXT ? new ToTextContentHandler(out) : new WordLists(new ToMarkdownContentHandler(out));
            parser.parse(
                    in,
                    new BodyContentHandler(new WriteOutContentHandler(writer, MAX_CHARACTERS)),
                    new Metadata(),
                    context);
            writer.endDocument();
            return Answer.DONE;
        } catch (EncryptedDocumentException locked) {
            return Answer.ENCRYPTED;
        } catch (IOException | SAXException | TikaException | RuntimeException | StackOverflowError failure) {
            return WriteLimitReachedException.isWriteLimitReached(failure) ? Answer.TOO_LONG : Answer.UNREADABLE;
        }
    }

    private static Answer listLinks(String address, String charset) throws IOException {
        Document page = Jsoup.parse(Path.of(INPUT), charset.isEmpty() ? null : charset, address);
        String robots =
                "robots: " + page.select("meta[name=robots], meta[name=qbash]").eachAttr("content");
        Stream<String> links = page.select("a[href]:not([rel*=nofollow])").stream()
                .map(link -> link.absUrl("href").replaceFirst("(?s)#.*", ""))
                .distinct();
        Files.write(
                Path.of(OUTPUT),
                Stream.concat(Stream.of(robots), links)
                        .map(line -> StoredText.clean(line.replaceAll("\\R", ""), MAX_LINK_BYTES))
                        .limit(MAX_LINKS)
                        .toList());
        return Answer.DONE;
    }

    /** A page without its menus, under its title if it has no heading, and with links that work from anywhere. */
    private static String essenceOf(String address, String charset) throws IOException {
        Document page = Jsoup.parse(Path.of(INPUT), charset.isEmpty() ? null : charset, address);
        page.select(
                        "nav, body > header, body > footer, script, style, template, noscript, svg, [hidden], [role=navigation], img[src^=data:]")
                .remove();
        Element main = requireNonNullElse(page.selectFirst("main, [role=main]"), page.body());
        if (main.hasText() && main.selectFirst("h1") == null && !page.title().isBlank()) {
            main.prependElement("h1").text(page.title());
        }
        if (!address.isEmpty()) {
            main.select("a[href]").forEach(link -> link.attr("href", link.absUrl("href")));
            main.select("img[src]").forEach(image -> image.attr("src", image.absUrl("src")));
        }
        // Tika would run the text of these together.
        main.select("section, article, aside, header, footer, figure, figcaption, details, summary")
                .tagName("div");
        page.outputSettings().prettyPrint(false).charset(UTF_8);
        return "<!DOCTYPE html><html><head><meta charset=\"utf-8\"></head><body>" + main.html() + "</body></html>";
    }
}
