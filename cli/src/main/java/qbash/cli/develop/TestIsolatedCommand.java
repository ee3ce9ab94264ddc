package qbash.cli.develop;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import qbash.deploy.Build;

@Command(
        name = "test-isolated",
        description = {
            "Test with no network: Claude Code, Codex, Gemini CLI and OpenCode against an installation, and an installation behind a real proxy.",
            "It needs root, on Linux."
        })
public final class TestIsolatedCommand implements Callable<Integer> {

    @Parameters(paramLabel = "TEST", description = "Only these classes, such as ProxyTest.")
    private List<String> tests = List.of("CodingClientsTest", "ProxyTest");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Build build = Build.current();
        DevTools tools = new DevTools();
        tools.install();
        tools.installBrowser();
        tools.installPython(build.folder().resolve("proxy").toString(), "proxy");
        tools.run(List.of(
                build.tool("npm"),
                "install",
                "--no-save",
                "--ignore-scripts",
                "--prefix",
                "system-tests/coding-clients"));
        tools.downloadModel(build.folder().resolve("models"));
        tools.run(List.of("system-tests/isolated", String.join(",", tests)));
        return 0;
    }
}
