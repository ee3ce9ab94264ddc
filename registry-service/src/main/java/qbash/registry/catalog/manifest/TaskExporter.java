package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Source;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Sizes;
import qbash.registry.catalog.folder.Folder;
import qbash.registry.catalog.guardrail.GuardrailService;
import qbash.registry.catalog.resource.DependencyService;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;

/** Makes the {@link TaskBundle} of a task or an app. */
@Singleton
public class TaskExporter {
    private static final int MAX_DOCUMENT_BYTES = 8 << 20;
    private static final int MAX_DOCUMENTS = 2_000;

    /** These name members, or start work by themselves. */
    private static final List<String> LOCAL_KEYS =
            List.of("renamed_from", "owner", "access", "project", "shares", "triggers", "on_failure", "default_model");

    private record Definitions(ObjectNode manifest, List<Source> folders, List<String> leftOut) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final DependencyService dependencies;
    private final ManifestExporter exporter;
    private final DocumentTransfer transfer;
    private final GuardrailService guardrails;

    TaskExporter(
            MemberRepository members,
            ResourceRepository resources,
            DependencyService dependencies,
            ManifestExporter exporter,
            DocumentTransfer transfer,
            GuardrailService guardrails) {
        this.members = members;
        this.resources = resources;
        this.dependencies = dependencies;
        this.exporter = exporter;
        this.transfer = transfer;
        this.guardrails = guardrails;
    }

    public TaskBundle export(
            Caller caller, ResourceKind kind, String reference, boolean withCredentials, boolean withDocuments) {
        Definitions definitions =
                QuarkusTransaction.requiringNew().call(() -> describe(caller, kind, reference, withCredentials));
        return new TaskBundle(
                definitions.manifest(),
                withDocuments ? documentsOf(caller, definitions.folders()) : Map.of(),
                definitions.leftOut());
    }

    private Definitions describe(Caller caller, ResourceKind kind, String reference, boolean withCredentials) {
        MemberDirectory directory = members.directory(caller);
        Member reader = directory.reader();
        Set<Resource> needed = new LinkedHashSet<>();
        collect(resources.require(kind, reader, reference, Permission.EDIT), reader, needed);
        ObjectNode manifest = exporter.describeAll(needed, directory, withCredentials);
        manifest.forEach(section -> section.forEach(definition -> makePortable((ObjectNode) definition)));
        List<Source> folders = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        for (Resource resource : needed) {
            if (!resource.allows(reader, resource.kind().toDefine())) {
                leftOut.add("It needs %s, which is not yours to export. Make one of that name before you import this."
                        .formatted(resource));
            } else if (resource instanceof Folder folder && folder.followsSources()) {
                leftOut.add("The documents of %s are not in it. Its sources fetch theirs again.".formatted(folder));
            } else if (resource instanceof Folder folder) {
                folders.add(folder.source());
            } else if (resource.kind() == ResourceKind.GRAPH) {
                leftOut.add("The facts of %s are not in it.".formatted(resource));
            } else if (resource.kind() == ResourceKind.APP) {
                leftOut.add("The records of %s are not in it.".formatted(resource));
            }
        }
        return new Definitions(manifest, folders, leftOut);
    }

    private void collect(Resource resource, Member reader, Set<Resource> needed) {
        if (needed.add(resource) && resource.allows(reader, resource.kind().toDefine())) {
            dependencies.dependenciesOf(resource).stream()
                    .filter(used ->
                            resource instanceof Task task ? task.runsWith(used) : used.kind() != ResourceKind.PROJECT)
                    .forEach(used -> collect(used, reader, needed));
        }
    }

    /** Whoever imports it lends their own access. */
    static ObjectNode makePortable(ObjectNode definition) {
        definition.remove(LOCAL_KEYS);
        Stream.of("uses", "model", "folders", "sources")
                .flatMap(key -> definition.path(key).findParents("bound_by").stream())
                .forEach(binding -> ((ObjectNode) binding).remove("bound_by"));
        return definition;
    }

    private Map<String, List<TaskBundle.Document>> documentsOf(Caller caller, List<Source> folders) {
        if (!folders.isEmpty()
                && CompiledCheck.of(guardrails.holdingFor(caller.organizationId(), List.of())).stream()
                        .anyMatch(check -> check.hides() && check.isOn(Check.Stage.RESULT))) {
            throw new QbashException(
                    ErrorCode.BLOCKED_BY_GUARDRAIL,
                    "The organization's guardrails cannot check an export's documents. Export the task without them.");
        }
        Map<String, List<TaskBundle.Document>> documents = new TreeMap<>();
        AtomicInteger count = new AtomicInteger();
        AtomicLong bytes = new AtomicLong();
        folders.forEach(folder -> transfer.read(caller, folder).forEach(document -> {
            if (count.incrementAndGet() > MAX_DOCUMENTS
                    || bytes.addAndGet(Json.bytes(document).length) > MAX_DOCUMENT_BYTES) {
                throw new QbashException(
                        ErrorCode.TOO_LARGE,
                        "An export holds at most %d documents, of %s together. Export the task without them, and move each folder with `qbash folder export`."
                                .formatted(MAX_DOCUMENTS, Sizes.describe(MAX_DOCUMENT_BYTES)));
            }
            documents.computeIfAbsent(folder.name(), _ -> new ArrayList<>()).add(document);
        }));
        return documents;
    }
}
