package qbash.registry.catalog.resource;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Source;
import qbash.registry.shared.api.RequestValidator;

/** The kinds of resource, in an order in which each refers only to earlier ones. */
public enum ResourceKind {
    PROJECT("use", "edit", Permission.MANAGE),
    /** Never shared: only its owner and the administrators may refer to it. */
    SECRET("use", "edit", Permission.MANAGE),
    ACCOUNT("use", "manage", Permission.EDIT, Source.Kind.ACCOUNT),
    FOLDER("read", "write", Permission.MANAGE, Source.Kind.FOLDER),
    GRAPH("read", "write", Permission.MANAGE, Source.Kind.GRAPH),
    /** Its checks may name a task, though. */
    GUARDRAIL("use", "edit", Permission.MANAGE),
    TASK("run", "edit", Permission.EDIT, Source.Kind.TASK),
    DESIGN("use", "edit", Permission.EDIT),
    APP("use", "edit", Permission.EDIT, Source.Kind.APP),
    SERVER("connect", "edit", Permission.EDIT);

    /** Every {@link #plural}, as the constant that a route's annotation needs. */
    public static final String PLURALS =
            "projects|secrets|folders|graphs|accounts|guardrails|tasks|designs|apps|servers";

    private final String useWord;
    private final String editWord;
    private final Permission toDefine;
    private final Source.@Nullable Kind sourceKind;

    ResourceKind(String useWord, String editWord, Permission toDefine) {
        this(useWord, editWord, toDefine, null);
    }

    ResourceKind(String useWord, String editWord, Permission toDefine, Source.@Nullable Kind sourceKind) {
        this.useWord = useWord;
        this.editWord = editWord;
        this.toDefine = toDefine;
        this.sourceKind = sourceKind;
    }

    public static ResourceKind ofPlural(String plural) {
        return Stream.of(values())
                .filter(kind -> kind.plural().equals(plural))
                .findFirst()
                .orElseThrow();
    }

    /** The kind of resource that a kind of source is, if it is stored. */
    public static Optional<ResourceKind> ofSource(Source.Kind sourceKind) {
        return Stream.of(values()).filter(kind -> kind.sourceKind == sourceKind).findFirst();
    }

    /** Only for a kind that offers operations. */
    Source.Kind sourceKind() {
        return requireNonNull(sourceKind);
    }

    /** Its section in a manifest, and its path in the API. */
    public String plural() {
        return this + "s";
    }

    /** The key of a definition that tells one resource of this kind from another. */
    public String keyName() {
        return this == SERVER ? "slug" : "name";
    }

    /** Checks a definition against this kind's schema, and returns it. */
    public ObjectNode requireValid(ObjectNode definition) {
        return RequestValidator.requireDefinition(toString(), definition);
    }

    /** What it takes to read or change the definition. */
    public Permission toDefine() {
        return toDefine;
    }

    /** What a share of this kind calls a permission. */
    public String shareWord(Permission permission) {
        return permission == Permission.USE ? useWord : editWord;
    }

    public Permission sharedAs(String word) {
        return word.equals(editWord) ? Permission.EDIT : Permission.USE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
