package qbash.memory.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import qbash.contracts.error.QbashException;

class DocumentParserTest {

    @Test
    void aParserThatWasStoppedOrKilledIsNotTheFilesFault() throws IOException {
        Set<ProcessHandle> others = ProcessHandle.current().children().collect(Collectors.toSet());
        Consumer<Consumer<ProcessHandle>> end = signal -> ProcessHandle.current()
                .children()
                .filter(child -> !others.contains(child))
                .forEach(signal.andThen(child -> child.onExit().join()));
        try (DocumentParser parser = new DocumentParser()) {
            assertThat(parse(parser)).isEqualTo("Text");

            end.accept(ProcessHandle::destroyForcibly);
            assertThat(parse(parser)).isEqualTo("Text");

            end.accept(ProcessHandle::destroy);
            assertThatThrownBy(() -> parse(parser))
                    .isInstanceOfSatisfying(
                            QbashException.class,
                            failure -> assertThat(failure.code().isOutage()).isTrue());
        }
    }

    @Test
    void wordsListStylesBecomeLists() throws IOException {
        String formats = "http://schemas.openxmlformats.org/";
        String relation =
                "<Relationships xmlns='%1$spackage/2006/relationships'><Relationship Id='a' Type='%1$sofficeDocument/2006/relationships/%2$s' Target='%3$s'/></Relationships>";
        String word = " xmlns:w='%swordprocessingml/2006/main'>".formatted(formats);
        String style = "<w:style w:type='paragraph' w:styleId='%s'><w:name w:val='%s'/></w:style>";
        String paragraph = "<w:p><w:pPr><w:pStyle w:val='%s'/></w:pPr><w:r><w:t>%s</w:t></w:r></w:p>";
        Map<String, String> parts = Map.of(
                "[Content_Types].xml",
                        "<Types xmlns='%spackage/2006/content-types'><Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/><Default Extension='xml' ContentType='application/xml'/><Override PartName='/word/document.xml' ContentType='application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml'/></Types>"
                                .formatted(formats),
                "_rels/.rels", relation.formatted(formats, "officeDocument", "word/document.xml"),
                "word/_rels/document.xml.rels", relation.formatted(formats, "styles", "styles.xml"),
                "word/styles.xml",
                        "<w:styles" + word + style.formatted("N", "List Number") + style.formatted("B", "List Bullet 2")
                                + "</w:styles>",
                "word/document.xml",
                        "<w:document" + word + "<w:body>" + paragraph.formatted("N", "One")
                                + paragraph.formatted("B", "Inner") + paragraph.formatted("N", "Two")
                                + paragraph.formatted("Normal", "After") + "</w:body></w:document>");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(file)) {
            for (Map.Entry<String, String> part : new TreeMap<>(parts).entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }

        try (DocumentParser parser = new DocumentParser()) {
            assertThat(parser.markdown(new ByteArrayInputStream(file.toByteArray())))
                    .isEqualToIgnoringWhitespace("1. One - Inner 2. Two After");
        }
    }

    private static String parse(DocumentParser parser) throws IOException {
        return parser.html(new ByteArrayInputStream("<p>Text".getBytes(UTF_8)), null, null);
    }
}
