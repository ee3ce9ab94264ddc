package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for keeping an organization in git, and for its members. */
class TeamCommandsTest {
    private final Installation qbash = Installation.shared();

    /** An organization of its own, so that an export has nothing of other tests. */
    private final Map<String, String> remote = Map.of(
            "QBASH_URL",
            qbash.url(),
            "QBASH_TOKEN",
            qbash.api().body(Map.of("name", "Team")).post("/organizations").path("token"));

    @Test
    void driftFailsADryRunAndPruningAndAnExportPutItRight(@TempDir Path folder) throws IOException {
        String file = Files.writeString(
                        folder.resolve("team.yaml"),
                        "folders: [{name: A}, {name: B}]\ntasks: [{name: T, script: \"if 1:\\n  pass\\n\"}]")
                .toString();
        assertThat(run("apply", file, "--dry-run", "--exit-code").status()).isEqualTo(1);
        run("apply", file).succeeded();
        String exported = Files.writeString(
                        folder.resolve("export.yaml"), run("export").succeeded().out() + "\n")
                .toString();
        run("apply", exported, "--dry-run", "--exit-code").succeeded();

        Files.writeString(Path.of(file), "folders: [{name: A, description: New}]");
        assertThat(run("apply", file, "--prune").succeeded().out().lines())
                .containsExactly("updated   folder  A (description)", "deleted   task    T", "deleted   folder  B");

        assertThat(run("apply", exported)
                        .succeeded()
                        .out()
                        .lines()
                        .filter(line -> !line.startsWith("unchanged member")))
                .containsExactly("updated   folder  A (description)", "created   folder  B", "created   task    T");
    }

    @Test
    void removingAMemberSaysWhatIsTheirsAndOffersToTransferIt(@TempDir Path folder) throws IOException {
        run(
                        "apply",
                        Files.writeString(
                                        folder.resolve("team.yaml"),
                                        "members: [{email: o'neil+q@example.com}]\nfolders: [{name: F, owner: o'neil+q@example.com}]")
                                .toString())
                .succeeded();
        run("member", "add", "Night shift", "--service-account").succeeded();

        Program.Result refused = run("member", "remove", "o'neil+q@example.com");
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("owns the folder 'F'", "transfer");

        assertThat(run("member", "remove", "o'neil+q@example.com", "--transfer-to", "Night shift")
                        .succeeded()
                        .out())
                .contains("F (owner)");
        run("token", "create", "--for", "Night shift", "--expires-in", "2d").succeeded();
        assertThat(run("token", "list").out()).containsPattern("Night shift +- +- +\\S+Z +\\S+Z +-");
    }

    private Program.Result run(String... arguments) {
        return qbash.start(remote, "", arguments).finish();
    }
}
