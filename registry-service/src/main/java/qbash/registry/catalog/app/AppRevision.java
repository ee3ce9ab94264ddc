package qbash.registry.catalog.app;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Immutable;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.JsonColumn;

/** One save of an app. It never changes. */
@Entity
@Table(name = "app_revision")
@Immutable
public class AppRevision {
    record Content(String html, AppDefinition definition) {}

    @Id
    private UUID id;

    private UUID appId;
    private int number;
    UUID authorId;
    private String html;

    @Convert(converter = DefinitionColumn.class)
    @ColumnTransformer(write = "?::json")
    private AppDefinition definition;

    Instant createdAt;

    protected AppRevision() {}

    AppRevision(UUID appId, int number, Member author, Content content) {
        this.id = UUID.randomUUID();
        this.appId = appId;
        this.number = number;
        this.authorId = author.personId();
        this.html = content.html();
        this.definition = content.definition();
        this.createdAt = Instant.now();
    }

    public UUID id() {
        return id;
    }

    public UUID appId() {
        return appId;
    }

    public int number() {
        return number;
    }

    public String html() {
        return html;
    }

    public AppDefinition definition() {
        return definition;
    }

    Content content() {
        return new Content(html, definition);
    }

    @Converter
    public static class DefinitionColumn extends JsonColumn<AppDefinition> {
        public DefinitionColumn() {
            super(new TypeReference<>() {});
        }
    }
}
