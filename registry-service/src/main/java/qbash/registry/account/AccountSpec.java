package qbash.registry.account;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.Connection;

/** A connector account as its author writes it. */
public record AccountSpec(String name, @Nullable String description, String url, Map<String, String> headers) {
    public Connection connection() {
        return new Connection(url, headers);
    }

    @Override
    public String toString() {
        return "account " + name;
    }
}
