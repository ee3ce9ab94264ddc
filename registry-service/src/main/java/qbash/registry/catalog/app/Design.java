package qbash.registry.catalog.app;

import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.Map;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.organization.Member;

/** A team's own design system: CSS that goes after the plain one's. */
@Entity
@DiscriminatorValue("DESIGN")
public class Design extends Resource {
    String css = "";

    protected Design() {}

    Design(Member owner) {
        super(ResourceKind.DESIGN, owner);
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of("css", css);
    }
}
