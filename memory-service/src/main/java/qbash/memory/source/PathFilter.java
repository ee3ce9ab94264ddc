package qbash.memory.source;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.memory.FileKind;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.text.LinearPatterns;

/** A source's {@code include} and {@code exclude}. Hidden files are left out too. */
public final class PathFilter {
    private final List<Pattern> included;
    private final List<Pattern> excluded;

    public PathFilter(FolderSource source) {
        included = source.include().stream().map(PathFilter::compile).toList();
        excluded = source.exclude().stream().map(PathFilter::compile).toList();
    }

    /** A directory's name stands for all that is in it. */
    private static Pattern compile(String pattern) {
        return LinearPatterns.compile(
                Stream.of(pattern.replaceAll("^/+|/+$", "").split("\\*+/?(?<=\\*\\*/)|\\*+", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*", "(?s)", "(/.*)?")));
    }

    public boolean keeps(String path) {
        return !excludes(path) && (included.isEmpty() || included.stream().anyMatch(pattern -> pattern.matches(path)));
    }

    boolean excludes(String path) {
        return Stream.of(path.split("/")).anyMatch(FileKind::isHidden)
                || excluded.stream().anyMatch(pattern -> pattern.matches(path));
    }
}
