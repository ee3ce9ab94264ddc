package qbash.contracts.memory;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a folder imports, by the endings of their names. */
public enum FileKind {
    MARKDOWN("md", "markdown", "mdx"),
    /** Prose, data and source code. */
    TEXT(
            "txt|text|rst|adoc|org|tex",
            "csv|tsv|json|jsonl|xml|ya?ml|toml|sql|graphql|proto|tf",
            "py|[mc]?js|jsx|tsx?|vue|java|kt|scala|go|rs|rb|php|cs|swift|[ch]|[ch]pp|cc|r|lua|sh|bash|ps1|s?css"),
    HTML("html", "htm", "xhtml"),
    /** PDF and Office. */
    BINARY("pdf", "docx?", "xlsx?", "pptx?", "rtf");

    private final Pattern endings;

    FileKind(String... endings) {
        this.endings = Pattern.compile("(?i)" + String.join("|", endings));
    }

    public static Optional<FileKind> of(String name) {
        String ending = name.substring(name.lastIndexOf('.') + 1);
        return Stream.of(values())
                .filter(kind ->
                        name.contains(".") && kind.endings.matcher(ending).matches())
                .findFirst();
    }

    /** Whether a file or a directory is some program's own affair: git's, macOS's or Word's, for instance. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("~$") || name.equals("__MACOSX") || name.equals("node_modules");
    }
}
