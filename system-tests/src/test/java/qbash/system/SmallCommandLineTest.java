package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import qbash.deploy.Build;
import qbash.testing.signin.Visitor;

/** The archive of the command line alone, where there is nothing but Java. */
class SmallCommandLineTest {
    private final Installation qbash = SharedInstallation.get();

    @TempDir
    Path folder;

    @Test
    void itSignsInPlansAppliesAndFollowsARun() throws IOException {
        unpack();
        assertThat(run("task", "list").err()).contains("qbash login URL");
        Workspace team = Workspace.create();
        Visitor person = team.invite();

        Program login = start(Map.of(), "login", qbash.url() + "/console/");
        eventually(() -> assertThat(login.err()).contains("port="));
        person.open(login.err().lines().toList().getLast());
        String back = person.submit("/sign-in/command-line", Map.of("organization", team.id()))
                .header("Location");
        given().get(back.replaceFirst("code=.{20}", "code=" + "A".repeat(20)))
                .then()
                .statusCode(400);
        given().get(back).then().statusCode(200);
        assertThat(login.finish().succeeded().out()).endsWith("as " + person.email + ".");

        Files.createDirectories(folder.resolve("team/values"));
        Files.writeString(folder.resolve("team/values/staging.yaml"), "STAGE: staging");
        Files.writeString(folder.resolve("team/folders.yaml"), "folders: [{name: Notes}]");
        Files.writeString(
                folder.resolve("team/tasks.yaml"),
                "tasks: [{name: Where, script_file: where.py, env: {STAGE: $value.STAGE}, uses: {folders: [Notes]}}]");
        Files.writeString(
                folder.resolve("team/where.py"),
                "import os, qbash\nprint('looking')\nqbash.output(os.environ['STAGE'])\n");
        run("apply", "team", "--values", "team/values/staging.yaml").succeeded();
        JsonNode ran = json(run("run", "Where", "--json").succeeded().out());
        assertThat(ran.get("output").asText()).isEqualTo("staging");
        assertThat(run("task", "logs", ran.get("execution_id").asText())
                        .succeeded()
                        .out())
                .isEqualTo("looking");

        String key = json(Files.readString(folder.resolve(".config/qbash/login.json")))
                .get("key")
                .asText();
        String reader = qbash.api(key)
                .body(Map.of("scopes", List.of("api:read")))
                .post("/tokens")
                .path("token");
        Files.writeString(folder.resolve("team/where.py"), "print('elsewhere')\n");
        Program.Result plan = start(
                        Map.of("QBASH_URL", qbash.url(), "QBASH_TOKEN", reader),
                        "apply",
                        "team",
                        "--set",
                        "STAGE=staging",
                        "--dry-run")
                .finish();
        assertThat(plan.succeeded().out()).contains("-print('looking')", "+print('elsewhere')");

        run("logout").succeeded();
        qbash.api(key).get("/me").then().statusCode(401);
    }

    private void unpack() throws IOException {
        Path archive = Build.current().folder().resolve("qbash-cli-test.tar.gz");
        String packing =
                "import sys, pathlib; sys.path[0] = 'deploy'; import package; package.package_command_line(pathlib.Path(sys.argv[1]))";
        new Program(List.of(Build.current().tool("python"), "-B", "-c", packing, archive.toString()), Map.of(), "")
                .finish()
                .succeeded();
        assertThat(Files.size(archive)).isLessThan(30_000_000);
        new Program(
                        List.of("tar", "-xzf", archive.toString(), "-C", folder.toString(), "--strip-components=1"),
                        Map.of(),
                        "")
                .finish()
                .succeeded();
        Files.delete(archive);
    }

    private Program.Result run(String... arguments) {
        return start(Map.of(), arguments).finish();
    }

    private Program start(Map<String, String> variables, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "-i",
                "-C",
                folder.toString(),
                "HOME=" + folder,
                "PATH=/usr/bin:/bin",
                "BROWSER=true",
                "JAVA_HOME=" + System.getProperty("java.home")));
        variables.forEach((name, value) -> command.add(name + "=" + value));
        command.add("./qbash");
        command.addAll(List.of(arguments));
        return new Program(command, Map.of(), "");
    }
}
