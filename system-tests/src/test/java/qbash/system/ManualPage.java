package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import qbash.deploy.Build;

/**
 * Follows a page of the manual as its reader would. A {@code sh} block is run, a {@code text} block is what the
 * commands before it must have printed, and any other block is saved as the file that its first line names.
 */
final class ManualPage {
    /** What the reader types when asked for a secret. The model's mock accepts no other key. */
    static final String SECRET = ScriptedModel.KEY;

    /** These manage an installation, or need a cluster or an assistant. */
    private static final List<String> SKIPPED =
            List.of("./qbash up", "./qbash down", "./qbash test", "./qbash images", "helm", "kubectl", "claude");

    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");
    private static final Pattern FILE_NAME = Pattern.compile("(?:#|//) ([\\w/-]+\\.\\w+)\\n");
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\")+");

    private final Workspace reader;
    private final Path directory;

    ManualPage(Workspace reader, Path directory) {
        this.reader = reader;
        this.directory = directory;
    }

    /** {@code replacements} are what the reader would put in place of the page's example addresses and names. */
    void follow(String page, Map<String, String> replacements) throws IOException {
        String markdown = Files.readString(Build.current().checkout().resolve(page));
        for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            markdown = markdown.replace(replacement.getKey(), replacement.getValue());
        }
        List<MatchResult> blocks = BLOCK.matcher(markdown).results().toList();
        assertThat(markdown.lines().filter(line -> line.strip().startsWith("```")))
                .as("the fences of %s, each of which must belong to a block that is read", page)
                .isNotEmpty()
                .hasSize(2 * blocks.size());

        String printed = "";
        for (MatchResult block : blocks) {
            String content = block.group(2);
            switch (block.group(1)) {
                case "sh" -> printed = runAll(content);
                case "text" ->
                    assertThat(printed.lines())
                            .as("the output that %s shows", page)
                            .containsAll(content.lines().toList());
                default -> save(content);
            }
        }
    }

    private void save(String content) throws IOException {
        Matcher name = FILE_NAME.matcher(content);
        assertThat(name.lookingAt())
                .as("a comment that names the file, in the first line of:%n%s", content)
                .isTrue();
        assertThat(content).as("a file with a mock for each host").doesNotContain(".example.com");
        Path file = directory.resolve(name.group(1));
        Files.createDirectories(file.getParent());
        Files.writeString(file, content);
    }

    private String runAll(String commands) {
        StringBuilder printed = new StringBuilder();
        commands.lines()
                .filter(line -> SKIPPED.stream().noneMatch(skipped -> (line + " ").startsWith(skipped + " ")))
                .map(ManualPage::words)
                .filter(words -> !words.isEmpty())
                .forEach(words -> printed.append(run(words)));
        return printed.toString();
    }

    private static List<String> words(String line) {
        return WORD.matcher(line)
                .results()
                .map(MatchResult::group)
                .takeWhile(word -> !word.startsWith("#"))
                .map(word -> word.replace("\"", ""))
                .toList();
    }

    private String run(List<String> words) {
        String command = String.join(" ", words);
        assertThat(command)
                .as("a command of qbash that needs no shell and no other host")
                .startsWith("./qbash ")
                .doesNotContain("|", "<", ">", "$", "&", ".example.com");
        Installation installation = reader.installation();
        Map<String, String> login = Map.of("QBASH_URL", installation.url(), "QBASH_TOKEN", reader.key());
        String input = command.startsWith("./qbash secret set ") ? SECRET : "";
        String[] arguments = words.stream().skip(1).map(this::locate).toArray(String[]::new);

        Program.Result result = installation.start(login, input, arguments).finish();

        String printed = result.err() + "\n" + result.out() + "\n";
        assertThat(result.status())
                .as("the exit status of %s, which printed:%n%s", command, printed)
                .isZero();
        return printed;
    }

    /** Commands run in the checkout, and the page's files are saved outside it. */
    private String locate(String argument) {
        Path saved = directory.resolve(argument);
        return Files.exists(saved) ? saved.toString() : argument;
    }
}
