package qbash.runner.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import io.quarkus.runtime.configuration.MemorySize;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.eclipse.microprofile.health.HealthCheckResponse.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import qbash.deploy.Build;

class InterpreterHealthTest {

    @TempDir
    Path folder;

    @Test
    void theRunnerIsAliveForAsLongAsItCanStartAnInterpreter() throws IOException {
        Path python = Files.writeString(
                folder.resolve("python"), """
                #!/bin/sh
                echo $$ >"$0.pid"
                exec "%s" "$@"
                """.formatted(Build.current().tool("python")));
        Files.setPosixFilePermissions(python, PosixFilePermissions.fromString("rwx------"));
        MemorySize limit = new MemorySize(BigInteger.valueOf(512 << 20));
        Sandbox sandbox = new Sandbox(new OldKernelTest.Settings(python, false, limit, limit, limit));
        InterpreterHealth health = new InterpreterHealth(sandbox);
        try {
            ProcessHandle first = interpreter();
            first.destroyForcibly();
            eventually(() -> {
                assertThat(health.call().getStatus()).isEqualTo(Status.UP);
                assertThat(interpreter()).isNotEqualTo(first);
            });

            Files.delete(python);
            interpreter().destroyForcibly();

            eventually(() -> assertThat(health.call().getStatus()).isEqualTo(Status.DOWN));
            assertThat(sandbox.isUsable()).isFalse();
        } finally {
            sandbox.close();
        }
    }

    private ProcessHandle interpreter() throws IOException {
        long pid = Long.parseLong(Files.readString(folder.resolve("python.pid")).strip());
        return ProcessHandle.of(pid).orElseThrow(AssertionError::new);
    }
}
