package qbash.contracts.packages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.contracts.credential.Scope;

/** The servers that every organization has. All their tools use the caller's own access. */
public enum Preset {
    OFFICIAL("/mcp", Scope.TOOLS_CALL),
    BUILDING("/agent-builder/mcp", Scope.TOOLS_CALL, Scope.API_WRITE),
    KNOWLEDGE("/agent-builder/knowledge/mcp", Scope.API_WRITE),
    RUNNING("/agent-executor/v1/mcp", Scope.TOOLS_CALL),
    APPS("/app-builder/api/v1/mcp", Scope.APPS_BUILD);

    private final String path;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable one
    private final List<Scope> scopes;

    Preset(String path, Scope... scopes) {
        this.path = path;
        this.scopes = List.of(scopes);
    }

    public String path() {
        return path;
    }

    /** What a token needs to connect. */
    public List<Scope> scopes() {
        return scopes;
    }

    public static Optional<Preset> at(String path) {
        return Stream.of(values()).filter(preset -> preset.path.equals(path)).findFirst();
    }

    /** The one that a package is, if it is one. */
    public static Optional<Preset> of(PackageKey key) {
        return Stream.of(values())
                .filter(preset -> key.kind() == PackageKey.Kind.PRESET
                        && preset.idIn(key.organizationId()).equals(key.id()))
                .findFirst();
    }

    /** It stands where a server's id would, as in a signed-in app's grant. */
    public UUID idIn(UUID organizationId) {
        return UUID.nameUUIDFromBytes(("preset/" + name() + "/" + organizationId).getBytes(UTF_8));
    }
}
