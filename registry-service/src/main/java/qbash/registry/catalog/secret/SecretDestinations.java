package qbash.registry.catalog.secret;

import java.util.List;
import qbash.contracts.operation.EnvValue;
import qbash.contracts.operation.HostPattern;
import qbash.contracts.text.StoredText;
import qbash.registry.shared.api.ValidationContext;

/** Says where the secrets of a variable in {@code env} may be sent. */
public final class SecretDestinations {
    private SecretDestinations() {}

    /** {@code declared} are all the hosts that its code may reach, which its author lists under {@code key}. */
    public static List<HostPattern> of(
            EnvValue variable, List<HostPattern> declared, String key, ValidationContext validation) {
        if (variable.secretNames().isEmpty()) {
            if (variable.hasOptions()) {
                validation.reject(
                        "has no $secret.NAME in its value, so it takes no other key; store the value as a secret");
            }
            return List.of();
        }
        if (variable.reveal()) {
            if (!(variable.hosts().isEmpty()
                    && variable.headers().isEmpty()
                    && variable.parameters().isEmpty())) {
                validation.reject(
                        "code can send a revealed secret wherever it likes, so give either 'reveal' or 'hosts'");
            }
            return List.of();
        }
        validation.each("hosts", variable.hosts(), (host, at) -> {
            if (declared.stream().noneMatch(known -> known.covers(host))) {
                at.reject("list %s under %s too".formatted(host, key));
            }
        });
        if (variable.hosts().isEmpty()
                && (declared.size() != 1 || declared.getFirst().host().equals("*"))) {
            validation.reject(
                    "say where this secret may be sent, as in {value: %s, hosts: [api.example.com]}, or give the code its value with 'reveal: true'"
                            .formatted(StoredText.clean(variable.value(), 100)));
            return List.of();
        }
        return variable.hosts().isEmpty() ? declared : variable.hosts();
    }
}
