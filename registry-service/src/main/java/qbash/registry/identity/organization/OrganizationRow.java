package qbash.registry.identity.organization;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;

/** An organization, with the settings that the catalog keeps for it as JSON. */
@Entity
@Table(name = "organization")
@DynamicUpdate
public class OrganizationRow {
    @Id
    UUID id;

    String name;

    boolean requireSecondFactor;

    @Column(insertable = false, updatable = false)
    @SuppressWarnings("NullAway.Init") // the database sets it
    Instant createdAt;

    @ColumnTransformer(write = "?::json")
    private @Nullable String allowedConnectors;

    @ColumnTransformer(write = "?::json")
    private String onFailure = "[]";

    @ColumnTransformer(write = "?::json")
    private @Nullable String caps;

    protected OrganizationRow() {}

    OrganizationRow(String name) {
        this.id = UUID.randomUUID();
        this.name = name;
    }

    public String name() {
        return name;
    }

    public boolean requiresSecondFactor() {
        return requireSecondFactor;
    }

    public void change(String newName, boolean secondFactorRequired) {
        name = newName;
        requireSecondFactor = secondFactorRequired;
    }

    public Optional<JsonText> allowedConnectors() {
        return Optional.ofNullable(allowedConnectors).map(JsonText::new);
    }

    public void allowConnectors(Record allowed) {
        allowedConnectors = Json.text(allowed);
    }

    public JsonText failureRoutes() {
        return new JsonText(onFailure);
    }

    public void routeFailures(List<? extends Record> routes) {
        onFailure = Json.text(routes);
    }

    public Caps caps() {
        return caps == null ? Caps.NONE : new JsonText(caps).read(Caps.class);
    }

    public void cap(Caps wanted) {
        caps = Json.text(wanted);
    }
}
