package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.connector.Connection;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Source;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Change;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.RequestValidator;

/** Makes what a {@link TaskBundle} holds. It changes nothing that is there already. */
@Singleton
public class TaskImporter {
    public record Report(@JsonUnwrapped ManifestReport applied, int documents, List<String> leftOut) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final ManifestApplier applier;
    private final DocumentTransfer transfer;

    TaskImporter(
            MemberRepository members,
            ResourceRepository resources,
            ManifestApplier applier,
            DocumentTransfer transfer) {
        this.members = members;
        this.resources = resources;
        this.applier = applier;
        this.transfer = transfer;
    }

    /** With {@code useExisting}, what has a name of the bundle's already takes the place of the bundle's own. */
    public Report importBundle(Caller caller, ObjectNode given, boolean useExisting, boolean dryRun) {
        TaskBundle bundle = Json.convert(RequestValidator.require("TaskBundle", given), TaskBundle.class);
        ObjectNode manifest = QuarkusTransaction.requiringNew()
                .call(() -> withoutExisting(bundle.manifest(), members.directory(caller), useExisting));
        ManifestReport applied = applier.apply(caller, Json.bytes(manifest), ApplyOptions.plain(dryRun));
        List<String> leftOut = new ArrayList<>(bundle.leftOut());
        int written = 0;
        for (Change change : applied.changes()) {
            if (!dryRun
                    && change.action() == Change.Action.CREATED
                    && change.kind().equals(ResourceKind.FOLDER.toString())) {
                for (TaskBundle.Document document : bundle.documents().getOrDefault(change.name(), List.of())) {
                    try {
                        transfer.write(caller, new Source(Source.Kind.FOLDER, change.id(), change.name()), document);
                        written++;
                    } catch (QbashException refusal) {
                        leftOut.add("The document '%s' of the folder '%s' was not stored. %s"
                                .formatted(document.name(), change.name(), refusal.getMessage()));
                    }
                }
            }
        }
        return new Report(applied, written, leftOut);
    }

    /** Whoever wrote the bundle chose what it does with all that it names. So what is here is used only if the importer says so. */
    private ObjectNode withoutExisting(ObjectNode manifest, MemberDirectory directory, boolean useExisting) {
        UUID organizationId = directory.reader().organizationId();
        Set<Resource> existing = new LinkedHashSet<>();
        ObjectNode fresh = Json.object();
        for (ResourceKind kind : EnumSet.range(ResourceKind.SECRET, ResourceKind.APP)) {
            manifest.path(kind.plural())
                    .forEach(definition -> resources
                            .byKey(kind, organizationId, definition.path("name").asText())
                            .ifPresentOrElse(
                                    existing::add,
                                    () -> fresh.withArrayProperty(kind.plural())
                                            .add(TaskExporter.makePortable((ObjectNode) definition))));
        }
        for (ResourceKind kind : ResourceKind.values()) {
            namesIn(fresh, kind)
                    .forEach(name -> resources.byKey(kind, organizationId, name).ifPresent(existing::add));
        }
        if (!existing.isEmpty() && !useExisting) {
            throw new QbashException(
                    ErrorCode.ALREADY_EXISTS,
                    "Nothing was imported, since this organization has %s already. Rename those in the export, or import with use_existing to use them as they are."
                            .formatted(existing.stream().map(Resource::toString).collect(Collectors.joining(", "))));
        }
        existing.stream()
                .filter(resource -> resource.isPersonalToAnother(directory))
                .findFirst()
                .ifPresent(resource -> {
                    throw new QbashException(
                            ErrorCode.ALREADY_EXISTS,
                            "Nothing was imported, since %s belongs to %s. Rename it in the export."
                                    .formatted(resource, resource.describeOwner(directory)));
                });
        return fresh;
    }

    /** All that the definitions may refer to, of one kind. */
    private static Stream<String> namesIn(ObjectNode manifest, ResourceKind kind) {
        if (kind == ResourceKind.SECRET) {
            return Connection.SECRET_REFERENCE
                    .matcher(manifest.toString())
                    .results()
                    .map(named -> named.group(1));
        }
        return manifest.valueStream()
                .flatMap(JsonNode::valueStream)
                .flatMap(definition -> Stream.of(
                                kind.plural(), kind.toString(), kind == ResourceKind.ACCOUNT ? "model" : "")
                        .flatMap(key -> definition.findValues(key).stream()))
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .map(named -> named.path("name").asText(named.asText()));
    }
}
