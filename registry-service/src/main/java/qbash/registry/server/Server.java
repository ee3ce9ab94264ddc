package qbash.registry.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.List;
import org.hibernate.annotations.ColumnTransformer;
import qbash.registry.organization.Member;
import qbash.registry.resource.Resource;
import qbash.registry.resource.Visibility;
import qbash.registry.storage.JsonColumn;

/** A custom MCP server: a package with an address. */
@Entity
@DiscriminatorValue("SERVER")
public class Server extends Resource {
    private static final int DEFAULT_WAIT_SECONDS = 45;

    private String slug;
    private String instructions = "";
    private int waitSeconds;

    @Convert(converter = SourcesColumn.class)
    @ColumnTransformer(write = "?::json")
    private List<ServerSource> sources = List.of();

    protected Server() {}

    Server(Member owner, ServerSpec spec) {
        super(owner, spec.name());
        this.slug = spec.slug();
    }

    void change(ServerSpec spec, List<ServerSource> sources) {
        describe(spec.name(), spec.description());
        openTo(requireNonNullElse(spec.access(), Visibility.PRIVATE));
        this.instructions = requireNonNullElse(spec.instructions(), "");
        this.waitSeconds = requireNonNullElse(spec.waitSeconds(), DEFAULT_WAIT_SECONDS);
        this.sources = sources;
    }

    @Override
    protected List<Object> settings() {
        return List.of(slug, instructions, waitSeconds, sources);
    }

    public String instructions() {
        return instructions;
    }

    public int waitSeconds() {
        return waitSeconds;
    }

    public List<ServerSource> sources() {
        return sources;
    }

    @Converter
    public static class SourcesColumn extends JsonColumn<List<ServerSource>> {
        public SourcesColumn() {
            super(new TypeReference<>() {});
        }
    }
}
