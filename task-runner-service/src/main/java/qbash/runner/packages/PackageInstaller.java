package qbash.runner.packages;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.run.PackageSet;
import qbash.runner.sandbox.FolderCleaner;
import qbash.runner.sandbox.SandboxSettings;

/** Resolves and installs sets of packages, each with its ecosystem's manager. */
@Singleton
public class PackageInstaller {
    private static final Duration RESOLVE_TIMEOUT = Duration.ofSeconds(45);

    private final Semaphore resolving = new Semaphore(4, true);
    private final PackageSettings settings;
    private final SandboxSettings sandbox;
    private final OutboundNetwork network;

    PackageInstaller(PackageSettings settings, SandboxSettings sandbox, OutboundNetwork network) {
        this.network = network;
        this.settings = settings;
        this.sandbox = sandbox;
    }

    public List<String> resolve(PackageSet wanted) throws IOException, InterruptedException {
        Path work = Files.createTempDirectory("qbash-packages-");
        resolving.acquireUninterruptibly();
        try {
            return managerOf(wanted).resolve(wanted, new InstallerProcess(settings, network, work, RESOLVE_TIMEOUT));
        } finally {
            resolving.release();
            FolderCleaner.delete(work);
        }
    }

    /** Fills {@code folder}, and returns its size. The manager's own files go in {@code work}. */
    long install(PackageSet wanted, Path folder, Path work) throws IOException, InterruptedException {
        InstallerProcess process = new InstallerProcess(settings, network, work, settings.installTimeout());
        managerOf(wanted).install(wanted, folder, process);
        return process.withinLimit(folder);
    }

    /** Changes when the interpreter does, whose wheels and bytecode may then no longer fit. */
    String interpreter() throws IOException {
        return sandbox.python().toRealPath() + " " + Files.size(sandbox.python());
    }

    private PackageManager managerOf(PackageSet wanted) {
        return switch (wanted.ecosystem()) {
            case PYPI -> new Uv(settings, sandbox.python());
            case NPM -> new Npm(settings, sandbox.node());
        };
    }
}
