package qbash.system;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for keeping an organization in git, and for its members. */
class TeamCommandsTest {
    private final Installation qbash = SharedInstallation.get();

    /** An organization of its own, so that an export has nothing of other tests. */
    private final Map<String, String> remote = Map.of(
            "QBASH_URL",
            qbash.url(),
            "QBASH_TOKEN",
            qbash.admin()
                    .api()
                    .body(Map.of("name", "Team"))
                    .post("/organizations")
                    .path("token"));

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
                .containsExactly("updated   folder  A (description)", "pruned    task    T", "pruned    folder  B");

        assertThat(run("apply", exported)
                        .succeeded()
                        .out()
                        .lines()
                        .filter(line -> !line.startsWith("unchanged member")))
                .containsExactly("updated   folder  A (description)", "created   folder  B", "created   task    T");
    }

    @Test
    void aTypoLosesNoDocumentsAndAFileOfTheSameNameElsewherePrunesNothing(@TempDir Path folder) throws IOException {
        Path file = Files.createDirectory(folder.resolve("one")).resolve("qbash.yaml");
        Path unrelated = Files.createDirectory(folder.resolve("two")).resolve("qbash.yaml");
        Workspace team = new Workspace(qbash, "", requireNonNull(remote.get("QBASH_TOKEN")));
        run("apply", Files.writeString(file, "folders: [{name: Notes}]").toString())
                .succeeded();
        team.api()
                .body(Map.of("name", "Plan", "content", "Kept"))
                .post("/folders/Notes/documents")
                .then()
                .statusCode(201);

        Files.writeString(unrelated, "folders: [{name: Other}]");
        assertThat(run("apply", unrelated.toString(), "--prune")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("created   folder  Other");

        Files.writeString(file, "folders: [{name: Notse}]");
        assertThat(run("apply", file.toString(), "--prune", "--dry-run")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("created   folder  Notse", "pruned    folder  Notes (1 document)");
        run("apply", file.toString(), "--prune").succeeded();
        team.api().get("/folders/Notes/documents").then().statusCode(404);

        Files.writeString(file, "folders: [{name: Notes}]");
        assertThat(run("apply", file.toString(), "--prune").succeeded().out().lines())
                .containsExactly("restored  folder  Notes", "pruned    folder  Notse");
        assertThat(team.api().get("/folders/Notes/documents").asString()).contains("Plan");
        assertThat(run("pruned", "list").succeeded().out()).containsPattern("folder +Notse +0 ");
        assertThat(run("pruned", "restore", "Notse", "--as", "Drafts")
                        .succeeded()
                        .out())
                .contains("restored  folder  Drafts (name)");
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
        assertThat(run("token", "list").out()).containsPattern("Night shift +- +- +- +\\S+Z +\\S+Z +-");
    }

    private Program.Result run(String... arguments) {
        return qbash.start(remote, "", arguments).finish();
    }
}
