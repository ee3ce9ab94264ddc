package qbash.runner.packages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.quarkus.runtime.configuration.MemorySize;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.run.Ecosystem;
import qbash.contracts.run.PackageSet;
import qbash.contracts.run.Program;
import qbash.deploy.Build;
import qbash.runner.sandbox.SandboxSettings;
import qbash.testing.Wheels;

/** Real uv, against an index of the test's own. */
class PackageCacheTest {
    record Settings(
            String uv,
            String index,
            String npmRegistry,
            Optional<Path> directory,
            Duration installTimeout,
            MemorySize maxSetSize,
            MemorySize maxTotalSize)
            implements PackageSettings {}

    record Interpreter(
            Path python, boolean unconfined, MemorySize maxMemory, MemorySize maxScratch, MemorySize maxOutput)
            implements SandboxSettings {
        @Override
        public Path node() {
            return Path.of(Build.current().tool("node"));
        }
    }

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer index;
    private PackageCache sets;
    private PackageInstaller installer;

    @TempDir
    Path directory;

    @BeforeEach
    void serve() throws IOException {
        index = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        index.createContext("/", http -> {
            try (http) {
                String path = http.getRequestURI().getPath();
                requests.add(path);
                String name = path.replaceAll(".*/([a-z]+)(/|-.*)", "$1");
                String file = name + (name.equals("unbuilt") ? "-1.0.tar.gz" : "-1.0-py3-none-any.whl");
                byte[] body = path.endsWith(".whl")
                        ? Wheels.empty(name)
                        : "<a href=\"/%1$s\">%1$s</a>".formatted(file).getBytes(UTF_8);
                http.getResponseHeaders().set("Content-Type", "text/html");
                boolean head = http.getRequestMethod().equals("HEAD");
                http.sendResponseHeaders(name.equals("missing") ? 403 : 200, head ? -1 : body.length);
                http.getResponseBody().write(head ? new byte[0] : body);
            }
        });
        index.start();
        open("http://user:hunter2@127.0.0.1:%d/t0ken"
                .formatted(index.getAddress().getPort()));
    }

    @AfterEach
    void close() throws IOException {
        sets.close();
        index.stop(0);
    }

    @Test
    void aSetIsInstalledOnceHoweverItIsWrittenAndGoesWhenThereIsNoRoom() {
        Path first = install("one", "two");
        requests.clear();

        assertThat(install("Two", "one")).isEqualTo(first);
        assertThat(first.resolve("two.py")).exists();
        assertThat(requests).isEmpty();

        Path second = install("three");
        assertThat(first).doesNotExist();
        assertThat(second.resolve("three.py")).exists();
    }

    @Test
    void aSetSurvivesARestartAndAHalfInstalledOneDoesNot() throws IOException {
        Path before = install("one==1.0");
        Path unfinished = Files.createDirectory(before.resolveSibling("unfinished"));
        sets.close();
        open("off");

        assertThat(install("one==1.0")).isEqualTo(before);
        assertThat(unfinished).doesNotExist();
    }

    @Test
    void requirementsComeToExactVersionsAndOnesThatNoLongerFitAreDropped() throws Exception {
        assertThat(installer.resolve(
                        new PackageSet(Ecosystem.PYPI, List.of("Two>=1", "one"), List.of("two==0.5", "gone==1.0"))))
                .containsExactly("one==1.0", "two==1.0");
    }

    @Test
    void npmInstallsThePinnedVersionsAndRunsNoScript() throws Exception {
        Path ran = directory.resolve("ran");
        index.createContext("/t0ken/npm-", http -> {
            try (http) {
                String[] parts = http.getRequestURI().getPath().split("/", -1);
                byte[] body = parts.length == 4
                        ? tarball(npmPackage(parts[2], parts[3], ran))
                        : Json.bytes(npmDocument(parts[2], ran));
                http.sendResponseHeaders(200, body.length);
                http.getResponseBody().write(body);
            }
        });

        assertThat(installer.resolve(new PackageSet(Ecosystem.NPM, List.of("npm-top"), List.of())))
                .containsExactlyInAnyOrder("npm-top@1.1.0", "npm-inner@1.1.0");
        try (PackageCache.Handle set = sets.acquire(new PackageSet(
                Ecosystem.NPM, List.of("npm-top@latest"), List.of("npm-top@1.0.0", "npm-inner@1.0.0")))) {
            assertThat(set.await(Duration.ofMinutes(2))).isTrue();
            assertThat(List.of("npm-top", "npm-inner"))
                    .allSatisfy(name -> assertThat(set.folder().resolve("node_modules/" + name + "/package.json"))
                            .content()
                            .contains("\"version\":\"1.0.0\""));
        }
        assertThat(ran).doesNotExist();
    }

    @Test
    void aPackageWithoutAWheelIsNeverFetched() {
        assertThatThrownBy(() -> install("unbuilt")).hasMessageContainingAll("cannot be installed", "unbuilt");
        assertThat(requests).isNotEmpty().noneMatch(path -> path.endsWith(".tar.gz"));
    }

    @Test
    void aFailureKeepsTheIndexsCredentialsToItself() {
        assertThatThrownBy(() -> install("missing"))
                .hasMessageContaining("missing")
                .hasMessageNotContainingAny("hunter2", "t0ken");
    }

    @Test
    void theOperatorCanTurnPackagesOff() throws IOException {
        sets.close();
        open("off");

        assertThatThrownBy(() -> install("one")).hasMessageContaining("turned packages off");
        assertThat(install()).isNull();
    }

    private void open(String url) throws IOException {
        MemorySize large = new MemorySize(BigInteger.valueOf(1 << 20));
        Settings settings = new Settings(
                Build.current().tool("uv"),
                url,
                url,
                Optional.of(directory),
                Duration.ofMinutes(2),
                large,
                new MemorySize(BigInteger.ONE));
        installer = new PackageInstaller(
                settings,
                new Interpreter(Path.of(Build.current().tool("python")), false, large, large, large),
                OutboundNetwork.from(Map.of()));
        sets = new PackageCache(installer, settings);
    }

    private Path install(String... dependencies) {
        try (PackageCache.Handle use = sets.acquire(
                new Program("", null, List.of(dependencies), Program.Setup.NONE, new JsonText("{}"), false))) {
            assertThat(use.await(Duration.ofMinutes(2))).isTrue();
            return use.folder();
        }
    }

    private JsonNode npmDocument(String name, Path ran) {
        ObjectNode document = Json.object().put("name", name);
        document.putObject("dist-tags").put("latest", "1.1.0");
        for (String version : List.of("1.0.0", "1.1.0")) {
            ObjectNode described = npmPackage(name, version, ran);
            described
                    .putObject("dist")
                    .put(
                            "tarball",
                            "http://127.0.0.1:%d/t0ken/%s/%s"
                                    .formatted(index.getAddress().getPort(), name, version));
            document.withObjectProperty("versions").set(version, described);
        }
        return document;
    }

    private static ObjectNode npmPackage(String name, String version, Path ran) {
        ObjectNode described =
                Json.object().put("name", name).put("version", version).put("hasInstallScript", true);
        described.putObject("scripts").put("postinstall", "touch " + ran);
        return name.equals("npm-top")
                ? described.set("dependencies", Json.object().put("npm-inner", "^1"))
                : described;
    }

    private byte[] tarball(JsonNode described) throws IOException {
        Path folder = Files.createTempDirectory(directory, "tarball");
        Files.write(Files.createDirectory(folder.resolve("package")).resolve("package.json"), Json.bytes(described));
        return new ProcessBuilder("tar", "-czf", "-", "package")
                .directory(folder.toFile())
                .start()
                .getInputStream()
                .readAllBytes();
    }
}
