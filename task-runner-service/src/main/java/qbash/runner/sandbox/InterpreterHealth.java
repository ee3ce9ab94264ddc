package qbash.runner.sandbox;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/** Fails when the warm interpreter has gone and another cannot be started. */
@Liveness
@Singleton
class InterpreterHealth implements HealthCheck {

    private final Sandbox sandbox;

    InterpreterHealth(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("interpreter")
                .status(sandbox.hasInterpreter())
                .build();
    }
}
