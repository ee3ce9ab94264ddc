package qbash.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.github.dockerjava.api.model.Capability;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.Container;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import qbash.deploy.Part;

/** One service's image, as confined as in the chart. It shares the machine's network, where the tests' mocks are. */
final class ServiceContainer implements Replica {
    /** A company's package index may have a certificate that only the machine trusts. */
    private static final String AUTHORITIES = "/etc/ssl/certs/ca-certificates.crt";

    private final GenericContainer<?> container;
    private final LoopbackDeployment.Addresses addresses;

    ServiceContainer(Part service, Map<String, String> variables, String heap, LoopbackDeployment.Addresses addresses) {
        this.addresses = addresses;
        container = new GenericContainer<>("%s/%s:%s".formatted(Images.PREFIX, service, Images.TAG));
        container
                .withImagePullPolicy(_ -> false)
                .withEnv(variables)
                .withCommand(String.join(" ", Deployment.QUICK_OPTIONS, heap, "-XX:+UseSerialGC", "-jar", Images.JAR))
                .withNetworkMode("host")
                .withTmpFs(Map.of("/tmp", "rw,exec,mode=1777"))
                .withCreateContainerCmdModifier(command -> command.getHostConfig()
                        .withReadonlyRootfs(true)
                        .withCapDrop(Capability.ALL)
                        .withSecurityOpts(List.of("no-new-privileges")))
                .waitingFor(new WaitAllStrategy());
        variables.values().stream()
                .filter(Images::namesFile)
                .forEach(file -> container.withFileSystemBind(file, file, BindMode.READ_ONLY));
        if (Files.exists(Path.of(AUTHORITIES))) {
            container.withFileSystemBind(AUTHORITIES, AUTHORITIES, BindMode.READ_ONLY);
        }
        container.start();
    }

    String execute(String... command) {
        try {
            Container.ExecResult result = container.execInContainer(command);
            assertThat(result.getExitCode()).as(result.getStderr()).isZero();
            return result.getStdout().strip();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    void remove() {
        container.stop();
    }

    @Override
    public String publicUrl() {
        return addresses.publicUrl();
    }

    @Override
    public String internalUrl() {
        return addresses.internalUrl();
    }

    @Override
    public String log() {
        return container.getLogs();
    }

    @Override
    public boolean isAlive() {
        return container.isRunning();
    }

    @Override
    public void signal(String name) {
        container
                .getDockerClient()
                .killContainerCmd(container.getContainerId())
                .withSignal(name)
                .exec();
    }

    @Override
    public void signalChild(long pid, String name) {
        execute("sh", "-c", "kill -%s %d".formatted(name, pid));
    }

    @Override
    public int finish() {
        eventually(() -> assertThat(isAlive()).isFalse());
        return container.getCurrentContainerInfo().getState().getExitCodeLong().intValue();
    }
}
