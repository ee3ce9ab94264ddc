package qbash.runner.attempt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.json.Json;
import qbash.common.json.JsonText;
import qbash.common.run.Ending;
import qbash.common.run.LeaseMessages.SyntaxCheck;
import qbash.common.run.LeaseMessages.SyntaxFault;
import qbash.common.run.Program;
import qbash.runner.sandbox.Sandbox;
import qbash.runner.sandbox.TaskProcess;

/** Compiles a script that is about to be saved. Even that is done in the sandbox, since it can take any time or memory. */
@Path("/internal/scripts/check")
@CalledBy(Service.REGISTRY)
@RunOnVirtualThread
public class SyntaxResource {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final String CHECK = """
            import qbash

            try:
                compile(qbash.inputs["source"].removeprefix("\\ufeff"), "task.py", "exec", dont_inherit=True)
            except SyntaxError as fault:
                qbash.output({"line": fault.lineno or 1, "message": f"{type(fault).__name__}: {fault.msg}"})
            except (MemoryError, RecursionError):
                qbash.output({"line": 1, "message": "this is too deeply nested for Python to compile"})
            """;

    private final Sandbox sandbox;

    SyntaxResource(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Answers 204 if there is no fault. */
    @POST
    public @Nullable SyntaxFault check(SyntaxCheck request) throws IOException {
        Execution execution = Execution.isolated();
        try (TaskProcess process =
                sandbox.start(new Program(CHECK, null, List.of(), JsonText.of(request), false), null)) {
            execution.follow(process);
            Ending ending = execution
                    .await(TIMEOUT)
                    .filter(ended -> ended.kind() == Ending.Kind.SUCCESS)
                    .orElseThrow(() ->
                            new QbashException(ErrorCode.LIMIT_EXCEEDED, "The script could not be compiled in time."));
            return ending.output() == null
                    ? null
                    : Json.read(ending.output().json().getBytes(UTF_8), SyntaxFault.class);
        }
    }
}
