package qbash.runner.sandbox;

import jakarta.inject.Singleton;
import java.util.Locale;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;

/** Says whether tasks are confined. A runner that refuses them is still ready: its refusal tells the caller why. */
@Readiness
@Singleton
class SandboxHealth implements HealthCheck {
    private final Sandbox sandbox;

    SandboxHealth(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    @Override
    public HealthCheckResponse call() {
        HealthCheckResponseBuilder response = HealthCheckResponse.named("sandbox")
                .status(sandbox.isUsable())
                .withData("mode", sandbox.mode().name().toLowerCase(Locale.ROOT));
        sandbox.obstacle().ifPresent(obstacle -> response.withData("obstacle", obstacle));
        return response.build();
    }
}
