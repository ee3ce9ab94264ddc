package qbash.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import qbash.deploy.LocalStack;

/** A pod from a Deployment's template, which is never restarted and gets none of its Service's traffic. */
final class ExtraPod implements Replica {
    private final Namespace namespace;
    private final String name;
    private final String address;

    ExtraPod(Namespace namespace, JsonNode template, Map<String, String> overrides) {
        this.namespace = namespace;
        ObjectNode pod = ((ObjectNode) template).put("apiVersion", "v1").put("kind", "Pod");
        pod.withObject("/metadata")
                .put("generateName", "extra-")
                .withObject("/labels")
                .put("extra", "true");
        ObjectNode spec = pod.withObject("/spec").put("restartPolicy", "Never");
        spec.putArray("readinessGates").addObject().put("conditionType", "qbash.test/never");
        ObjectNode container = spec.withObject("/containers/0");
        container.withArrayProperty("args").insert(0, Deployment.REPLICA_HEAP);
        // Of two variables with one name, the later counts.
        overrides.forEach((setting, value) -> container
                .withArrayProperty("env")
                .addObject()
                .put("name", LocalStack.variable(setting))
                .put("value", value));
        name = namespace
                .attempt(pod.toString(), "create", "--filename=-", "--output=name")
                .succeeded()
                .out();
        eventually(() ->
                assertThat(state().propertyStream().map(Map.Entry::getKey)).containsAnyOf("running", "terminated"));
        address = namespace.get(name).at("/status/podIP").asText();
    }

    @Override
    public String publicUrl() {
        return "http://" + address + ":8080";
    }

    @Override
    public String internalUrl() {
        return "http://" + address + ":9000";
    }

    @Override
    public String log() {
        return namespace.kubectl("logs", name);
    }

    @Override
    public boolean isAlive() {
        return state().has("running");
    }

    @Override
    public void signal(String signal) {
        Namespace.signal(namespace.get(name), signal);
    }

    @Override
    public void signalChild(long pid, String signal) {
        namespace.kubectl("exec", name, "--", "sh", "-c", "kill -%s %d".formatted(signal, pid));
    }

    @Override
    public int finish() {
        eventually(() -> assertThat(isAlive()).isFalse());
        return state().at("/terminated/exitCode").asInt();
    }

    private JsonNode state() {
        return namespace.get(name).at("/status/containerStatuses/0/state");
    }
}
