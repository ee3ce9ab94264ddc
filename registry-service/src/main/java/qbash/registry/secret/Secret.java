package qbash.registry.secret;

import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.List;
import qbash.registry.organization.Member;
import qbash.registry.resource.Resource;

/** A secret's name and owner. Its value is in the token service. */
@Entity
@DiscriminatorValue("SECRET")
public class Secret extends Resource {
    protected Secret() {}

    Secret(Member owner, String name) {
        super(owner, name);
    }

    @Override
    protected List<Object> settings() {
        return List.of();
    }
}
