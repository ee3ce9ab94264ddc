package qbash.cli.develop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "test-images",
        description = "Run the black-box suite against the images that `./qbash images` built, through Testcontainers.")
public final class TestImagesCommand implements Callable<Integer> {
    @Mixin
    private ImageNames names;

    @Parameters(paramLabel = "TEST", description = "Only these classes, such as RunsTest.")
    private List<String> tests = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        if (System.getenv("DOCKER_HOST") == null && ContainerEngine.find() == ContainerEngine.PODMAN) {
            command.add("system-tests/with-podman");
        }
        command.addAll(List.of(
                "system-tests/suite", "-Dqbash.deployment=containers", "-DexcludedGroups=local,cluster,isolated"));
        command.addAll(names.asProperties());
        if (!tests.isEmpty()) {
            command.add("-Dtest=" + String.join(",", tests));
        }
        DevTools tools = new DevTools();
        tools.install();
        tools.installBrowser();
        tools.run(command);
        return 0;
    }
}
