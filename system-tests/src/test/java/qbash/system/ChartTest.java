package qbash.system;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.deploy.Build;
import qbash.deploy.Part;
import qbash.system.deployment.Manifests;

/** The chart as it renders, and the compose file beside it. {@code ./qbash test-cluster} installs it. */
@Tag("no-stack")
class ChartTest {
    private static final String CHART = "deploy/helm/qbash";
    private static final String VERSION = System.getProperty("qbash.version");
    private static final String PRODUCTION = "--values=" + CHART + "/production.yaml";
    private static final String HOSTING = "hosting";
    private static final String TRIAL = "--set=production=false";

    @ParameterizedTest
    @ValueSource(strings = {TRIAL, PRODUCTION})
    void itPassesLintAndEveryPodIsRestricted(String values) {
        helm("lint", "--strict", CHART, values).succeeded();

        assertThat(render(values).ofKind("Deployment", "StatefulSet"))
                .hasSize(values.equals(TRIAL) ? 9 : 6)
                .allSatisfy(workload -> {
                    JsonNode pod = workload.at("/spec/template/spec");
                    JsonNode container = pod.at("/containers/0");
                    assertThat(pod.at("/securityContext/runAsNonRoot").asBoolean())
                            .isTrue();
                    assertThat(pod.at("/securityContext/seccompProfile/type").asText())
                            .isEqualTo("RuntimeDefault");
                    assertThat(pod.at("/automountServiceAccountToken").asBoolean(true))
                            .isFalse();
                    assertThat(container
                                    .at("/securityContext/readOnlyRootFilesystem")
                                    .asBoolean())
                            .isTrue();
                    assertThat(container
                                    .at("/securityContext/allowPrivilegeEscalation")
                                    .asBoolean(true))
                            .isFalse();
                    assertThat(container
                                    .at("/securityContext/capabilities/drop/0")
                                    .asText())
                            .isEqualTo("ALL");
                    assertThat(container.at("/resources/requests/memory").isTextual())
                            .isTrue();
                    assertThat(container.has("readinessProbe")).isTrue();
                });
    }

    @Test
    void eachKeyGoesOnlyToThoseWhoNeedItInTheChartAndInCompose() {
        Manifests chart = render();
        JsonNode compose =
                Manifests.inFile("deploy/compose/compose.yaml").all().getFirst().get("services");

        Map<String, Set<String>> holders = Part.SERVICES.stream()
                .flatMap(service ->
                        keys(chart, service).values().stream().map(key -> Map.entry(key, service.toString())))
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toSet())));

        assertThat(holders.get("ENCRYPTION_KEYS")).containsOnly("token");
        assertThat(holders.get("OPERATOR_REGISTRY_KEY")).containsOnly("registry");
        assertThat(holders.get("MEMORY_TOKEN_KEY")).containsOnly("memory", "token");
        assertThat(keys(chart, Part.TASK_RUNNER).values()).containsOnly("GATEWAY_RUNNER_KEY", "REGISTRY_RUNNER_KEY");
        assertThat(keys(chart, HOSTING).values()).containsOnly("REGISTRY_RUNNER_KEY", "RUNNER_TOKEN_KEY");
        assertThat(container(chart, HOSTING).get("image"))
                .isEqualTo(container(chart, Part.TASK_RUNNER).get("image"));
        for (Part service : Part.SERVICES) {
            Map<String, String> expected = new HashMap<>(keys(chart, service));
            if (service == Part.TASK_RUNNER) {
                expected.putAll(keys(chart, HOSTING));
            }
            JsonNode container = compose.get(service.toString());
            assertThat(container.get("image").asText()).endsWith(":-" + VERSION + "}");
            assertThat(container
                            .get("environment")
                            .propertyStream()
                            .filter(variable -> variable.getValue().asText().startsWith("${"))
                            .collect(toMap(
                                    Map.Entry::getKey,
                                    variable -> variable.getValue().asText().replaceAll("\\$\\{(\\w+).*", "$1"))))
                    .isEqualTo(expected);
            assertThat(container(chart, service).get("image").asText()).endsWith(":" + VERSION);
        }
    }

    @Test
    void theChartAndTheScriptMakeTheSameKeysAndNoneTwice() {
        Map<String, String> script = new Program(List.of("deploy/new-keys"), Map.of(), "")
                .finish()
                .succeeded()
                .out()
                .lines()
                .collect(toMap(line -> line.split("=", 2)[0], line -> line.split("=", 2)[1]));
        Manifests chart = render();
        Map<String, JsonNode> made = chart.ofKind("Secret").stream()
                .flatMap(secret -> secret.get("data").propertyStream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

        assertThat(made.keySet()).isEqualTo(script.keySet());
        Part.SERVICES.forEach(service ->
                assertThat(made.keySet()).containsAll(keys(chart, service).values()));
        assertThat(made.values()).doesNotHaveDuplicates();
        assertThat(script.values()).doesNotHaveDuplicates();
        assertThat(render(PRODUCTION).ofKind("Secret")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    production=false                      | qbash-hosting qbash-task-runner qbash-token
                    taskRunner.packageIndex=none,taskRunner.npmRegistry=none | qbash-token
                    embeddings.url=https://models.example | qbash-hosting qbash-memory qbash-task-runner qbash-token
                    """)
    void onlyServicesThatNeedTheOutsideReachIt(String value, String expected) {
        List<JsonNode> policies = render("--set=" + value).ofKind("NetworkPolicy");

        assertThat(policies).hasSize(9).allSatisfy(policy -> {
            assertThat(policy.at("/spec/policyTypes")).hasSize(2);
            // A rule that names no peer would allow them all.
            assertThat(policy.at("/spec/egress"))
                    .allMatch(rule -> !rule.path("to").isEmpty());
        });
        assertThat(policies.stream()
                        .filter(policy ->
                                !policy.at("/spec/egress").findValues("ipBlock").isEmpty())
                        .map(policy -> policy.at("/metadata/name").asText()))
                .containsExactlyInAnyOrder(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    gateway.replica=2                                                    | 'replica'
                    publicUrl=qbash.example.com                                          | publicUrl
                    production=true                                                      | keys.existingSecret, postgres.host, redis.host, kafka.bootstrapServers
                    postgres.host=db                                                     | postgres.databases.
                    kafka.bootstrapServers={broker:9093}                                 | kafka.sasl.secrets.
                    taskRunner.autoscaling.mode=hpa,taskRunner.autoscaling.minReplicas=0 | minReplicas
                    defaults.resources.limits.memory=2Gi                                 | resources
                    gateway.slots=2                                                      | slots
                    networkPolicy.servers=null                                           | servers
                    ingress.enabled=true                                                 | publicUrl
                    taskRunner.autoscaling.minReplicas=11                                | maxReplicas
                    httpRoute.enabled=true                                               | parentRefs
                    taskRunner.packageIndex=https://name:password@index.example          | packageIndex
                    """)
    void aWrongValueIsNamed(String values, String named) {
        Program.Result refused = helm("template", CHART, "--set=" + values);

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains(named);
    }

    @Test
    void aProxyAndAnAuthorityReachTheServicesThatGoOutside() {
        Manifests chart = render(
                "--set=proxy.url=http://proxy.corp:3128,proxy.exceptions={.corp,10.0.0.0/8},trustedCertificates.secret=corp-ca");

        Map<String, JsonNode> token = variables(chart, Part.TOKEN);
        assertThat(Stream.of("HTTPS_PROXY", "NO_PROXY", "QBASH_OUTBOUND_TRUSTED_CERTIFICATES")
                        .map(name -> token.get(name).get("value").textValue()))
                .containsExactly("http://proxy.corp:3128", ".corp,10.0.0.0/8", "/etc/qbash/outbound/ca.crt");
        assertThat(container(chart, Part.TASK_RUNNER).findValuesAsText("mountPath"))
                .contains("/etc/qbash/outbound");
        assertThat(chart.ofKind("NetworkPolicy").stream()
                        .filter(policy -> policy.findValuesAsText("port").contains("3128"))
                        .map(policy -> policy.at("/metadata/name").asText()))
                .containsExactlyInAnyOrder("qbash-hosting", "qbash-task-runner", "qbash-token");
    }

    @Test
    void settingsArriveAsTheyWereTypedAndAServicesOwnWin() {
        Manifests chart = render("""
                --set-json=defaults.settings={"QBASH_A": 1000000, "QBASH_B": "p$(x)", "QBASH_C": false, "QBASH_D": "all"}""", """
                --set-json=token.settings={"QBASH_D": {"secretKeyRef": {"name": "mine", "key": "D"}}}""");

        Map<String, JsonNode> gateway = variables(chart, Part.GATEWAY);
        assertThat(Stream.of("A", "B", "C", "D")
                        .map(name -> gateway.get("QBASH_" + name).get("value").textValue()))
                .containsExactly("1000000", "p$$(x)", "false", "all");
        assertThat(keys(chart, Part.TOKEN)).containsEntry("QBASH_D", "D");
    }

    @ParameterizedTest
    @CsvSource({"none,false,,1", "keda,false,ScaledObject,", "hpa,false,HorizontalPodAutoscaler,", "keda,true,,0"})
    void runnersHaveAnAutoscalerOrACountButNeverBoth(String mode, boolean stopped, String scaler, Integer replicas) {
        Manifests chart = render("--set=taskRunner.autoscaling.mode=" + mode, "--set=stopped=" + stopped);

        assertThat(chart.ofKind("ScaledObject", "HorizontalPodAutoscaler").stream()
                        .map(found -> found.get("kind").asText()))
                .isEqualTo(Stream.ofNullable(scaler).collect(toList()));
        assertThat(chart.named("Deployment", "qbash-task-runner")
                        .at("/spec/replicas")
                        .numberValue())
                .isEqualTo(replicas);
    }

    @Test
    void bothKindsOfRouteLeadToThePublicPortAndCountAsAProxy() {
        Manifests chart = render(PRODUCTION, "--set=httpRoute.enabled=true,httpRoute.parentRefs[0].name=edge");

        assertThat(chart.named("Ingress", "qbash-gateway")
                        .at("/spec/tls/0/hosts/0")
                        .asText())
                .isEqualTo("qbash.example.com");
        assertThat(chart.named("HTTPRoute", "qbash-gateway")
                        .at("/spec/rules/0/backendRefs/0/name")
                        .asText())
                .isEqualTo("qbash-gateway");
        assertThat(chart.named("Service", "qbash-gateway").findValuesAsText("targetPort"))
                .containsExactly("public");
        assertThat(variables(chart, Part.GATEWAY)
                        .get("QBASH_GATEWAY_TRUSTED_PROXIES")
                        .get("value")
                        .asText())
                .isEqualTo("1");
    }

    /** By variable, the entry of a Secret that it is read from. */
    private static Map<String, String> keys(Manifests chart, Object service) {
        return variables(chart, service).entrySet().stream()
                .filter(variable -> variable.getValue().has("valueFrom"))
                .collect(toMap(
                        Map.Entry::getKey,
                        variable -> variable.getValue()
                                .at("/valueFrom/secretKeyRef/key")
                                .asText()));
    }

    private static Map<String, JsonNode> variables(Manifests chart, Object service) {
        return container(chart, service)
                .get("env")
                .valueStream()
                .collect(toMap(variable -> variable.get("name").asText(), variable -> variable));
    }

    private static JsonNode container(Manifests chart, Object service) {
        return chart.named("Deployment", "qbash-" + service).at("/spec/template/spec/containers/0");
    }

    private static Manifests render(String... options) {
        String[] arguments = Stream.concat(Stream.of("template", "qbash", CHART), Stream.of(options))
                .toArray(String[]::new);
        return Manifests.parse(helm(arguments).succeeded().out());
    }

    private static Program.Result helm(String... arguments) {
        return new Program(
                        Stream.concat(Stream.of(Build.current().tool("helm")), Stream.of(arguments))
                                .toList(),
                        Map.of(),
                        "")
                .finish();
    }
}
