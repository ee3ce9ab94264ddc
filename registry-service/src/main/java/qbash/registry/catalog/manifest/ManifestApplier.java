package qbash.registry.catalog.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.account.AllowedConnectorsService;
import qbash.registry.catalog.account.connector.AllowedConnectors;
import qbash.registry.catalog.definition.DefinitionService;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.OrganizationFailureRoutes;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.member.GroupService;
import qbash.registry.identity.member.MemberService;
import qbash.registry.identity.member.NewMember;
import qbash.registry.identity.member.OrganizationGuardrails;
import qbash.registry.identity.member.OrganizationSettings;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberProfile;
import qbash.registry.shared.api.RequestValidator;
import qbash.registry.shared.api.ValidationContext;

/** Creates what a manifest lists and is missing, and updates the rest: all of it, or nothing. */
@Singleton
public class ManifestApplier {
    private static final int MAX_NAMES_TOLD = 10;

    private final Editor editor;
    private final ResourceRepository resources;
    private final GroupService groups;
    private final OrganizationSettings settings;
    private final OrganizationFailureRoutes organizationRoutes;
    private final AllowedConnectorsService allowedConnectorsService;
    private final DefinitionService definitions;
    private final MemberService memberService;
    private final Pruner pruner;
    private final Restorer restorer;
    private final PrunedItemRepository prunedItems;
    private final PrunedItemViews prunedViews;
    private final ManifestRecordRepository records;
    private final OrganizationGuardrails guardrails;

    ManifestApplier(
            Editor editor,
            ResourceRepository resources,
            GroupService groups,
            OrganizationSettings settings,
            OrganizationFailureRoutes organizationRoutes,
            AllowedConnectorsService allowedConnectorsService,
            DefinitionService definitions,
            MemberService memberService,
            Pruner pruner,
            Restorer restorer,
            PrunedItemRepository prunedItems,
            PrunedItemViews prunedViews,
            ManifestRecordRepository records,
            OrganizationGuardrails guardrails) {
        this.editor = editor;
        this.resources = resources;
        this.groups = groups;
        this.settings = settings;
        this.organizationRoutes = organizationRoutes;
        this.allowedConnectorsService = allowedConnectorsService;
        this.definitions = definitions;
        this.memberService = memberService;
        this.pruner = pruner;
        this.restorer = restorer;
        this.prunedItems = prunedItems;
        this.prunedViews = prunedViews;
        this.records = records;
        this.guardrails = guardrails;
    }

    public ManifestReport apply(Caller caller, byte[] body, ApplyOptions options) {
        record Applied(EditReport report, List<PrunedItem> pruned) {}
        try {
            ObjectNode manifest = RequestValidator.require("Manifest", RequestValidator.object(body));
            Applied applied = editor.editInBulk(caller, options.isDryRun(), edit -> {
                resources.beginBulkEdit();
                List<PrunedItem> pruned = apply(manifest, options, edit);
                return report -> new Applied(report, pruned);
            });
            return new ManifestReport(
                    options.isDryRun(),
                    applied.report().changes(),
                    applied.report().warnings(),
                    prunedViews.of(caller.organizationId(), applied.pruned()));
        } catch (QbashException refusal) {
            throw refusal.violations().isEmpty() || refusal.code() == ErrorCode.TESTS_FAILED
                    ? refusal
                    : new QbashException(
                            ErrorCode.INVALID_MANIFEST,
                            "The manifest has errors, so nothing was changed.",
                            refusal.violations());
        }
    }

    private List<PrunedItem> apply(ObjectNode manifest, ApplyOptions options, Edit edit) {
        ValidationContext root = edit.root();
        options.applyTo(edit);
        ManifestIdentity identity = options.identity(manifest, edit.editor()).orElse(null);
        if (options.prune && (identity == null || !identity.isCertain())) {
            root.reject("to prune, the manifest needs a 'name', unless it comes from a file whose location is known");
        }
        root.rejectRepeats(
                "members",
                section(manifest, "members"),
                member -> Json.convert(member, NewMember.class).handle());
        for (ResourceKind kind : ResourceKind.values()) {
            root.rejectRepeats(
                    kind.plural(),
                    section(manifest, kind.plural()),
                    definition -> definition.path(kind.keyName()).asText());
        }
        root.refuseIfFaulty();

        List<ManifestRecord> stored = records.findByOrganization(edit.editor().organizationId());
        List<PrunedItem> restorable = prunedItems.oldestFirst(edit.editor().organizationId());
        ManifestOwnership ownership =
                new ManifestOwnership(records, dropObsolete(stored, restorable, edit.directory()), edit, identity);
        PrunedItemMatcher pruned =
                new PrunedItemMatcher(restorable, ownership, item -> restorer.mayRestore(item, edit.directory()));
        if (edit.editor().isAdministrator()) {
            saveMembers(section(manifest, "members"), ownership, pruned, edit);
            if (manifest.has("groups")) {
                groups.replace(List.of(Json.convert(manifest.path("groups"), GroupService.Group[].class)), edit);
            }
            ObjectNode own = Json.object().<ObjectNode>setAll(manifest).retain("require_second_factor", "caps");
            if (!own.isEmpty()) {
                settings.change(Json.convert(own, OrganizationSettings.OrganizationChange.class), edit);
            }
            if (manifest.has("allowed_connectors")) {
                allowedConnectorsService.replace(
                        Json.convert(manifest.path("allowed_connectors"), AllowedConnectors.class),
                        edit,
                        root.at("allowed_connectors"));
            }
        } else {
            Stream.of(
                            "members",
                            "groups",
                            "on_failure",
                            "allowed_connectors",
                            "require_second_factor",
                            "caps",
                            "organization")
                    .filter(manifest::has)
                    .forEach(key -> root.at(key).forbid("only administrators can list " + key));
        }
        List<Runnable> saves = new ArrayList<>();
        for (ResourceKind kind : ResourceKind.values()) {
            root.each(
                    kind.plural(),
                    section(manifest, kind.plural()),
                    (definition, validation) ->
                            saves.add(prepare(kind, definition, ownership, pruned, edit, validation)));
            // A guardrail may name a task, so it waits until those can be found.
            if (kind != ResourceKind.GUARDRAIL) {
                saves.forEach(Runnable::run);
                saves.clear();
            }
        }
        if (manifest.path("organization").has("guardrails") && edit.editor().isAdministrator()) {
            guardrails.replace(
                    manifest.at("/organization/guardrails")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList(),
                    edit,
                    root.at("organization"));
        }
        if (manifest.has("on_failure") && edit.editor().isAdministrator()) {
            organizationRoutes.replace(Json.convert(manifest, OrganizationFailureRoutes.RouteList.class), edit);
        }
        Map<UUID, String> abandoned = ownership.close();
        if (!options.prune) {
            return List.of();
        }
        root.refuseIfFaulty();
        List<String> uncertain = ownership.ofUncertainOrigin();
        if (!uncertain.isEmpty()) {
            root.warn(
                    "not pruned, since another file of this name may have made them: %s%s. To prune one, apply a manifest that lists it first"
                            .formatted(
                                    uncertain.stream().limit(MAX_NAMES_TOLD).collect(Collectors.joining(", ")),
                                    uncertain.size() > MAX_NAMES_TOLD ? " and more" : ""));
        }
        return pruner.prune(abandoned, edit);
    }

    /** Deletes the records of what is gone, and returns the rest. Someone who was removed and has been added again is no longer a manifest's doing. */
    private List<ManifestRecord> dropObsolete(
            List<ManifestRecord> stored, List<PrunedItem> pruned, MemberDirectory directory) {
        Set<UUID> kept = new HashSet<>(resources.findStoredAmong(
                stored.stream().map(record -> record.subjectId).toList()));
        pruned.forEach(item -> kept.add(item.subjectId));
        Predicate<ManifestRecord> current = record ->
                kept.contains(record.subjectId) || directory.hasBeenMemberSince(record.subjectId, record.createdAt);
        records.deleteUnlessLocked(stored.stream().filter(current.negate()).toList());
        return stored.stream().filter(current).toList();
    }

    private static List<ObjectNode> section(ObjectNode manifest, String key) {
        return manifest.path(key).valueStream().map(ObjectNode.class::cast).toList();
    }

    /** Administrators go first and deactivations last, so that a manifest can hand that role over whatever its order. */
    private void saveMembers(
            List<ObjectNode> listed, ManifestOwnership ownership, PrunedItemMatcher pruned, Edit edit) {

        for (Member.Role role : List.of(Member.Role.ADMINISTRATOR, Member.Role.MEMBER)) {
            edit.root().each("members", listed, (definition, validation) -> {
                NewMember spec = Json.convert(definition, NewMember.class);
                if (requireNonNullElse(spec.role(), Member.Role.MEMBER) == role) {
                    Optional<MemberProfile> present = edit.directory()
                            .find(spec.handle())
                            .filter(found -> found.serviceAccount() == spec.serviceAccount());
                    Optional<MemberProfile> restored = present.isPresent()
                            ? Optional.empty()
                            : pruned.find(MemberPruner.KIND, List.of(spec.handle()), validation)
                                    .map(item -> restorer.restoreMember(item, edit, validation));
                    boolean made = present.isEmpty() && restored.isEmpty();
                    restored.filter(member -> member.role() == role
                                    && member.name().equals(requireNonNullElse(spec.name(), member.name())))
                            .or(() -> present.or(() -> restored)
                                    .map(member -> memberService.change(member, spec.name(), role, edit, validation)))
                            .or(() -> memberService.add(spec, edit, validation))
                            .ifPresent(member -> ownership.list(member.id(), member.handle(), made, definition));
                }
            });
            setActive(listed, true, edit);
        }
        setActive(listed, false, edit);
    }

    /** A member whose entry lacks the key stays as they are, so an old manifest reactivates nobody. */
    private void setActive(List<ObjectNode> listed, boolean active, Edit edit) {
        edit.root().each("members", listed, (definition, validation) -> {
            NewMember spec = Json.convert(definition, NewMember.class);
            if (Objects.equals(spec.active(), active)) {
                edit.directory()
                        .find(spec.handle())
                        .ifPresent(member -> memberService.setActive(member, active, edit, validation.at("active")));
            }
        });
    }

    /** Makes the resource if it is new, and returns the rest of the work. So the order of a section does not matter. */
    private Runnable prepare(
            ResourceKind kind,
            ObjectNode definition,
            ManifestOwnership ownership,
            PrunedItemMatcher pruned,
            Edit edit,
            ValidationContext validation) {
        String wanted = definition.path(kind.keyName()).asText();
        List<String> keys = Stream.of(kind.keyName(), "renamed_from")
                .filter(definition::has)
                .map(key -> definition.path(key).asText())
                .toList();
        Optional<Resource> present = keys.stream()
                .flatMap(key -> resources.byKey(kind, edit.editor().organizationId(), key).stream())
                .findFirst()
                .or(() -> pruned.find(kind.toString(), keys, validation)
                        .map(item -> restorer.restoreResource(
                                item, kind == ResourceKind.SECRET ? item.name : wanted, edit, validation)));
        if (present.isPresent()) {
            edit.touch(present.get());
            return () -> update(present.get(), definition, ownership, edit, validation);
        }
        Resource reserved = definitions.reserve(kind, wanted, edit, validation);
        ownership.list(reserved.id(), wanted, true, definition);
        return () -> definitions.complete(reserved, Draft.whole(definition), edit, validation);
    }

    private void update(
            Resource present,
            ObjectNode definition,
            ManifestOwnership ownership,
            Edit edit,
            ValidationContext validation) {
        String wanted = definition.path(present.kind().keyName()).asText();
        if (!present.allows(edit.editor(), present.kind().toDefine())) {
            validation.forbid("%s exists, and is not yours to change".formatted(present));
        } else if (present.isPersonalToAnother(edit.directory()) && !definition.has("owner")) {
            validation.reject(
                    "%s exists, and belongs to %s; choose another name, or give its 'owner' if you mean that one"
                            .formatted(present, present.describeOwner(edit.directory())));
        } else if (!ownership.list(present.id(), wanted, false, definition)) {
            validation.at("renamed_from").reject("%s is listed too, so it cannot be renamed".formatted(present));
        } else {
            definitions.update(present, ownership.draft(present.id(), definition), edit, validation);
        }
    }
}
