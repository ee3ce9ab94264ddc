package qbash.system.deployment;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.StringDeserializer;
import qbash.system.Program;

/**
 * What the operators would make of {@code deploy/operators}, and the Secrets that {@code production.yaml} names: servers
 * that accept only TLS, with the topics, users and ACLs of the Strimzi file.
 */
public final class ProductionServers {
    private static final String BROKER = "qbash-events-kafka-bootstrap";

    public final String password = UUID.randomUUID().toString();

    private final Manifests strimzi = Manifests.inFile("deploy/operators/strimzi.yaml");
    private final Namespace namespace;
    private final Path certificate;

    public ProductionServers(Namespace namespace, Path scratch)
            throws IOException, ExecutionException, InterruptedException {
        this.namespace = namespace;
        certificate = scratch.resolve("certificate.pem");
        addCertificates(scratch.resolve("key.pem"));
        for (String role : List.of("registry", "memory", "token")) {
            namespace.addSecret("qbash-db-" + role, Map.of("username", role, "password", password));
        }
        namespace.addSecret("qbash-redis", Map.of("password", password));
        namespace.kubectl("create", "configmap", "start", "--from-file=deploy/helm/qbash/files");
        namespace.kubectl("apply", "--filename=system-tests/cluster/production-servers.yaml");
        namespace.kubectl("wait", "pods", "--all", "--for=condition=Ready", "--timeout=3m");
        try (Admin admin = Admin.create(administrator())) {
            eventually(() -> assertThatNoException()
                    .isThrownBy(() -> admin.listTopics().names().get()));
            admin.createTopics(strimzi.ofKind("KafkaTopic").stream()
                            .map(topic -> new NewTopic(name(topic), Optional.of(partitions(topic)), Optional.empty()))
                            .toList())
                    .all()
                    .get();
            for (JsonNode user : strimzi.ofKind("KafkaUser")) {
                add(admin, user);
            }
        }
    }

    private void addCertificates(Path key) throws IOException {
        String names = "DNS:qbash.test,DNS:qbash-db-rw,DNS:qbash-redis,DNS:" + BROKER;
        String command = "openssl req -x509 -newkey rsa:2048 -noenc -subj /CN=test -addext subjectAltName=" + names;
        new Program(
                        List.of(
                                "sh",
                                "-c",
                                command + " -keyout \"$0\" -out \"$1\"",
                                key.toString(),
                                certificate.toString()),
                        Map.of(),
                        "")
                .finish()
                .succeeded();
        String authority = Files.readString(certificate);
        String secret = Files.readString(key);
        namespace.addSecret(
                "qbash-tls", Map.of("tls.crt", authority, "tls.key", secret, "both.pem", secret + authority));
        namespace.addSecret("qbash-db-ca", Map.of("ca.crt", authority));
        namespace.addSecret("qbash-events-cluster-ca-cert", Map.of("ca.crt", authority));
    }

    private void add(Admin admin, JsonNode user) throws ExecutionException, InterruptedException {
        String login =
                "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"%s\" password=\"%s\";"
                        .formatted(name(user), password);
        namespace.addSecret(name(user), Map.of("sasl.jaas.config", login));
        ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(name(user), scram, password)))
                .all()
                .get();
        admin.createAcls(user.at("/spec/authorization/acls")
                        .valueStream()
                        .flatMap(rule -> bindings(name(user), rule))
                        .toList())
                .all()
                .get();
    }

    private static Stream<AclBinding> bindings(String user, JsonNode rule) {
        ResourcePattern resource = new ResourcePattern(
                ResourceType.fromString(rule.at("/resource/type").asText()),
                rule.at("/resource/name").asText(),
                rule.at("/resource/patternType").asText().equals("prefix")
                        ? PatternType.PREFIXED
                        : PatternType.LITERAL);
        return rule.get("operations")
                .valueStream()
                .map(operation -> AclOperation.fromString(operation.asText()))
                .map(operation -> new AclBinding(
                        resource, new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW)));
    }

    public List<String> emptyTopics() {
        try (KafkaConsumer<String, String> reader =
                new KafkaConsumer<>(administrator(), new StringDeserializer(), new StringDeserializer())) {
            return strimzi.ofKind("KafkaTopic").stream()
                    .filter(topic -> reader
                            .endOffsets(IntStream.range(0, partitions(topic))
                                    .mapToObj(number -> new TopicPartition(name(topic), number))
                                    .toList())
                            .values()
                            .stream()
                            .allMatch(end -> end == 0))
                    .map(ProductionServers::name)
                    .toList();
        }
    }

    /** Knows the Ingress's certificate, and no other. */
    public KeyStore trustStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(certificate)) {
            store.setCertificateEntry(
                    "test", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        return store;
    }

    private Map<String, Object> administrator() {
        return Map.of("bootstrap.servers", namespace.host(BROKER) + ":9092");
    }

    private static String name(JsonNode resource) {
        return resource.at("/metadata/name").asText();
    }

    private static int partitions(JsonNode topic) {
        return topic.at("/spec/partitions").asInt();
    }
}
