package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import qbash.contracts.connector.ConnectorMessages.Reveal;
import qbash.contracts.connector.ConnectorMessages.Revealed;
import qbash.contracts.connector.VaultApi;
import qbash.contracts.json.Json;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.account.connector.AllowedConnectors;
import qbash.registry.catalog.account.connector.ConnectorPolicy;
import qbash.registry.catalog.definition.ResourceViews;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.OrganizationFailureRoutes;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TriggerSpec;
import qbash.registry.identity.audit.AuditEvent;
import qbash.registry.identity.audit.AuditTrail;
import qbash.registry.identity.member.GroupService;
import qbash.registry.identity.member.NewMember;
import qbash.registry.identity.member.OrganizationGuardrails;
import qbash.registry.identity.member.OrganizationSettings;
import qbash.registry.identity.organization.Caps;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.ApiDescription;

/** Writes a manifest of all that a member may change. */
@Singleton
public class ManifestExporter {
    /** An empty script is still a script, an empty list of shares says that there are none, and an empty oauth demands a sign-in. */
    private static final Set<String> ALWAYS_WRITTEN = Set.of("script", "access", "shares", "oauth");

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final GroupService groups;
    private final OrganizationSettings settings;
    private final OrganizationFailureRoutes organizationRoutes;
    private final ConnectorPolicy connectorRules;
    private final ResourceViews views;
    private final VaultApi vault;
    private final AuditTrail trail;
    private final OrganizationGuardrails guardrails;

    ManifestExporter(
            MemberRepository members,
            ResourceRepository resources,
            GroupService groups,
            OrganizationSettings settings,
            OrganizationFailureRoutes organizationRoutes,
            ConnectorPolicy connectorRules,
            ResourceViews views,
            VaultApi vault,
            AuditTrail trail,
            OrganizationGuardrails guardrails) {
        this.members = members;
        this.resources = resources;
        this.groups = groups;
        this.settings = settings;
        this.organizationRoutes = organizationRoutes;
        this.connectorRules = connectorRules;
        this.views = views;
        this.vault = vault;
        this.trail = trail;
        this.guardrails = guardrails;
    }

    @Transactional
    public ObjectNode export(Caller caller, boolean withCredentials) {
        MemberDirectory directory = members.directory(caller);
        Member reader = directory.reader();
        ObjectNode manifest = Json.object();
        if (reader.isAdministrator()) {
            // The first administrator, until they have an address, is no one whom a manifest could add.
            directory.present().stream()
                    .filter(member -> (member.email() != null || member.serviceAccount()) && !member.byGroup())
                    .forEach(member -> manifest.withArrayProperty("members")
                            .add(trim("member", Json.object(NewMember.of(member)))));
            groups.of(reader.organizationId())
                    .forEach(group -> manifest.withArrayProperty("groups").add(Json.tree(group)));
            organizationRoutes
                    .describe(reader.organizationId(), delegators(directory))
                    .onFailure()
                    .forEach(route -> manifest.withArrayProperty("on_failure").add(Json.tree(route)));
            if (settings.requiresSecondFactor(reader.organizationId())) {
                manifest.put("require_second_factor", true);
            }
            if (!settings.caps(reader.organizationId()).equals(Caps.NONE)) {
                manifest.set("caps", Json.tree(settings.caps(reader.organizationId())));
            }
            guardrails
                    .namesIn(reader.organizationId())
                    .forEach(name -> manifest.withObjectProperty("organization")
                            .withArrayProperty("guardrails")
                            .add(name));
            AllowedConnectors allowed = connectorRules.of(reader.organizationId());
            if (!allowed.equals(AllowedConnectors.ALL)) {
                manifest.set("allowed_connectors", Json.tree(allowed));
            }
        }
        return manifest.setAll(describeAll(resources.all(reader.organizationId()), directory, withCredentials));
    }

    /** Those of them that the directory's reader may change, as a manifest's sections. */
    ObjectNode describeAll(Collection<Resource> wanted, MemberDirectory directory, boolean withCredentials) {
        Member reader = directory.reader();
        ObjectNode manifest = Json.object();
        List<Resource> exported = wanted.stream()
                .filter(resource -> resource.allows(reader, resource.kind().toDefine()))
                .sorted(Comparator.comparing(Resource::kind))
                .toList();
        Map<UUID, ObjectNode> credentials = withCredentials ? reveal(exported, reader) : Map.of();
        for (Resource resource : exported) {
            ObjectNode definition = describe(resource, directory);
            if (resource instanceof Task task) {
                addWebhookAddresses(task, definition, withCredentials);
            }
            credentials
                    .getOrDefault(resource.id(), Json.object())
                    .forEachEntry((key, value) -> definition.set(
                            key,
                            definition.path(key) instanceof ObjectNode shown
                                    ? shown.setAll((ObjectNode) value)
                                    : value));
            manifest.withArrayProperty(resource.kind().plural())
                    .add(trim(resource.kind().toString(), definition));
        }
        return manifest;
    }

    private ObjectNode describe(Resource resource, MemberDirectory directory) {
        ObjectNode definition = views.export(resource, directory, delegators(directory));
        return resource.ownerId().equals(directory.reader().personId()) ? definition.without("owner") : definition;
    }

    /** The address of a webhook that checks no signature is its credential. */
    private static void addWebhookAddresses(Task task, ObjectNode definition, boolean withCredentials) {
        for (int index = 0; index < task.triggers().size(); index++) {
            if (definition.path("triggers").path(index).get("webhook") instanceof ObjectNode webhook) {
                boolean shown = withCredentials || webhook.has("signature");
                webhook.put("address", shown ? task.triggers().get(index).address() : TriggerSpec.Webhook.HIDDEN);
            }
        }
    }

    /** The exporter goes unnamed, so that whoever applies it elsewhere takes their place. */
    private static ResourceForm.DelegatorNames delegators(MemberDirectory directory) {
        return id ->
                id.equals(directory.reader().personId()) || directory.member(id).isEmpty()
                        ? null
                        : directory.handle(id);
    }

    private Map<UUID, ObjectNode> reveal(List<Resource> exported, Member reader) {
        List<Resource> owned = exported.stream()
                .filter(resource -> resource.kind() == ResourceKind.SECRET || resource.kind() == ResourceKind.ACCOUNT)
                .filter(resource -> resource.allows(reader, Permission.MANAGE))
                .toList();
        owned.forEach(resource ->
                trail.record(reader, AuditEvent.of(AuditEvent.Action.EXPORTED, resource.reference(), Json.object())));
        Revealed revealed = vault.reveal(new Reveal(
                reader.organizationId(), owned.stream().map(Resource::id).toList()));
        Map<UUID, ObjectNode> credentials = new HashMap<>();
        revealed.secrets()
                .forEach(secret -> credentials.put(secret.id(), Json.object().put("value", secret.value())));
        revealed.accounts().forEach(account -> credentials.put(account.id(), Json.object(account.connection())));
        return credentials;
    }

    private static ObjectNode trim(String kind, ObjectNode definition) {
        definition
                .properties()
                .removeIf(entry -> !ALWAYS_WRITTEN.contains(entry.getKey())
                        && (isEmpty(entry.getValue())
                                || entry.getValue().equals(ApiDescription.defaultOf(kind, entry.getKey()))));
        return definition;
    }

    private static boolean isEmpty(JsonNode value) {
        return value.isContainerNode() ? value.isEmpty() : value.asText().isEmpty();
    }
}
