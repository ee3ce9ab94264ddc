package qbash.registry.catalog.app;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.identity.organization.Member;
import java.util.Map;
import jakarta.persistence.Entity;
import jakarta.persistence.DiscriminatorValue;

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
