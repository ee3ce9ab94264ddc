package qbash.cli.develop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import qbash.contracts.Release;
import qbash.deploy.Build;
import qbash.deploy.Disk;
import qbash.deploy.Part;

@Command(name = "images", description = "Build the five services' images, with Docker or Podman.")
public final class ImagesCommand implements Callable<Integer> {
    @Mixin
    private ImageNames names;

    @Option(
            names = "--platform",
            paramLabel = "LIST",
            description = "Such as linux/amd64,linux/arm64. By default this machine's.")
    private @Nullable String platforms;

    @Option(names = "--java-base", paramLabel = "IMAGE", description = "What they are built on.")
    private @Nullable String javaBase;

    @Option(names = "--python-base", paramLabel = "IMAGE", description = "What the task runner's is built on.")
    private @Nullable String pythonBase;

    @Option(names = "--node-base", paramLabel = "IMAGE", description = "Where the task runner's Node.js comes from.")
    private @Nullable String nodeBase;

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "docker or podman. By default the first that answers.")
    private @Nullable ContainerEngine engine;

    @Option(names = "--push", description = "Push each one.")
    private boolean push;

    @Override
    public Integer call() throws IOException, InterruptedException {
        ContainerEngine chosen = engine == null ? ContainerEngine.find() : engine;
        DevTools tools = new DevTools();
        Path context = Files.createTempDirectory("qbash-images-");
        try {
            gather(context, tools);
            for (Part service : Part.SERVICES) {
                for (List<String> command :
                        chosen.build(names.of(service), options(service, context), platforms, push)) {
                    tools.run(command);
                }
            }
        } finally {
            Disk.deleteTree(context);
        }
        Part.SERVICES.forEach(service -> System.out.println(names.of(service)));
        return 0;
    }

    private static void gather(Path context, DevTools tools) throws IOException, InterruptedException {
        Build build = Build.current();
        Disk.copyTree(build.checkout().resolve("deploy/images"), context);
        Disk.copyTree(build.folder().resolve("cli"), context.resolve("cli"));
        for (Part service : Part.SERVICES) {
            Disk.copyTree(build.folder().resolve(service + "-service"), context.resolve(service + "-service"));
        }
        tools.downloadModel(context.resolve("models"));
    }

    private List<String> options(Part service, Path context) {
        List<String> options =
                new ArrayList<>(List.of("--build-arg=SERVICE=" + service, "--build-arg=VERSION=" + Release.VERSION));
        if (javaBase != null) {
            options.add("--build-arg=JAVA_BASE=" + javaBase);
        }
        if (pythonBase != null) {
            options.add("--build-arg=PYTHON_BASE=" + pythonBase);
        }
        if (nodeBase != null) {
            options.add("--build-arg=NODE_BASE=" + nodeBase);
        }
        options.add(context.toString());
        return options;
    }
}
