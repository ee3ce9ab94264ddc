package qbash.cli.stack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import qbash.cli.api.LocalInstallation;
import qbash.cli.api.Output;
import qbash.contracts.json.Json;
import qbash.deploy.LocalStack;
import qbash.deploy.Part;

@Command(name = "status", description = "Show each part of the local stack. Exits with 0 only if all are healthy.")
public final class StatusCommand implements Callable<Integer> {
    @Mixin
    private Output output;

    @Override
    public Integer call() throws IOException, InterruptedException {
        LocalStack stack = new LocalInstallation().stack();
        if (stack.running().isEmpty() && !output.isJson()) {
            System.out.println("qbash is not running. Start it with ./qbash up.");
            return 1;
        }
        boolean allHealthy = true;
        ObjectNode parts = Json.object();
        for (Part part : Part.values()) {
            Optional<ProcessHandle> process = stack.process(part);
            boolean healthy = stack.isReady(part);
            allHealthy &= healthy;
            parts.withArrayProperty("results")
                    .addObject()
                    .put("part", part.toString())
                    .put(
                            "state",
                            healthy
                                    ? "healthy"
                                    : process.isPresent()
                                            ? "not ready"
                                            : stack.isRestarting(part) ? "restarting" : "stopped")
                    .put("pid", process.map(ProcessHandle::pid).orElse(null))
                    .put(
                            "address",
                            part == Part.GATEWAY
                                    ? stack.url().toString()
                                    : "127.0.0.1:" + stack.ports().of(part));
        }
        output.table(parts, "part", "state", "pid", "address");
        return allHealthy ? 0 : 1;
    }
}
