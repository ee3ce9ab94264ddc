package qbash.runtime.event;

import io.quarkus.arc.properties.IfBuildProperty;
import io.smallrye.common.annotation.Identifier;
import io.smallrye.reactive.messaging.ClientCustomizer;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/** Lets the operator's {@code KAFKA_*} variables win over our defaults. The connector gives them the lowest priority. */
@Singleton
@IfBuildProperty(name = "quarkus.messaging.health.enabled", stringValue = "false")
public class KafkaClientSettings implements ClientCustomizer<Map<String, Object>> {

    /** Times and sizes. What decides whether a record can be lost or read twice stays as we set it. */
    private static final Pattern TUNABLE = Pattern.compile(".*\\.(ms|bytes|size)|max\\.poll\\.records|retries");

    private static final String DELIVERY_TIMEOUT = "delivery.timeout.ms";

    private final Map<String, Object> operators;

    KafkaClientSettings(@Identifier("default-kafka-broker") Map<String, Object> operators) {
        this.operators = operators;
    }

    @Override
    public Map<String, Object> customize(String channel, Config config, Map<String, Object> ours) {
        return merge(ours, operators);
    }

    public static Map<String, Object> merge(Map<String, Object> ours, Map<String, Object> operators) {
        Map<String, Object> settings = new HashMap<>(ours);
        operators.forEach((key, value) ->
                settings.merge(key, value, (our, their) -> TUNABLE.matcher(key).matches() ? their : our));
        if (ours.containsKey(DELIVERY_TIMEOUT) && !operators.containsKey(DELIVERY_TIMEOUT)) {
            // A producer does not start with less.
            int least = number(settings, "request.timeout.ms") + number(settings, "linger.ms");
            settings.put(DELIVERY_TIMEOUT, Integer.toString(Math.max(least, number(ours, DELIVERY_TIMEOUT))));
        }
        return settings;
    }

    private static int number(Map<String, Object> settings, String key) {
        return Integer.parseInt(settings.getOrDefault(key, 0).toString());
    }
}
