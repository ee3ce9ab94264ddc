package qbash.registry.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.Session;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;
import qbash.common.json.Json;
import qbash.registry.alert.OrganizationRoutes;
import qbash.registry.api.Schemas;
import qbash.registry.connector.AllowedConnectors;
import qbash.registry.definition.Definitions;
import qbash.registry.definition.Editor;
import qbash.registry.definition.Report;
import qbash.registry.member.Departures;
import qbash.registry.member.Groups;
import qbash.registry.member.Memberships;
import qbash.registry.member.NewMember;
import qbash.registry.organization.Member;
import qbash.registry.organization.Profile;
import qbash.registry.resource.Draft;
import qbash.registry.resource.Edit;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Place;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;
import qbash.registry.resource.Resources;
import qbash.registry.upstream.Allowances;

/** Creates what a manifest lists and is missing, and updates the rest: all of it, or nothing. */
@Singleton
class ManifestApplier {
    private final Session session;
    private final Editor editor;
    private final Resources resources;
    private final Groups groups;
    private final OrganizationRoutes organizationRoutes;
    private final Allowances allowances;
    private final Definitions definitions;
    private final Memberships memberships;
    private final Departures departures;

    ManifestApplier(
            Session session,
            Editor editor,
            Resources resources,
            Groups groups,
            OrganizationRoutes organizationRoutes,
            Allowances allowances,
            Definitions definitions,
            Memberships memberships,
            Departures departures) {
        this.session = session;
        this.editor = editor;
        this.resources = resources;
        this.groups = groups;
        this.organizationRoutes = organizationRoutes;
        this.allowances = allowances;
        this.definitions = definitions;
        this.memberships = memberships;
        this.departures = departures;
    }

    Report apply(Caller caller, byte[] body, ApplyOptions options) {
        try {
            ObjectNode manifest = Schemas.require("Manifest", Schemas.object(body));
            return editor.report(caller, options.dryRun, edit -> apply(manifest, options, edit));
        } catch (QbashException refusal) {
            throw refusal.violations().isEmpty()
                    ? refusal
                    : new QbashException(
                            ErrorCode.INVALID_MANIFEST,
                            "The manifest has errors, so nothing was changed.",
                            refusal.violations());
        }
    }

    private void apply(ObjectNode manifest, ApplyOptions options, Edit edit) {
        Place root = edit.root();
        edit.acceptNewTools(options.acceptNewTools);
        String identity = options.identity(manifest, edit.editor());
        if (options.prune && identity == null) {
            root.reject("to prune, the manifest needs a 'name'");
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

        Ledger ledger = new Ledger(session, edit.editor().organizationId(), identity);
        if (edit.editor().isAdministrator()) {
            saveMembers(section(manifest, "members"), ledger, edit);
            if (manifest.has("groups")) {
                groups.replace(List.of(Json.convert(manifest.path("groups"), Groups.Group[].class)), edit);
            }
            if (manifest.has("allowed_connectors")) {
                allowances.replace(
                        Json.convert(manifest.path("allowed_connectors"), AllowedConnectors.class),
                        edit,
                        root.at("allowed_connectors"));
            }
        } else {
            Stream.of("members", "groups", "on_failure", "allowed_connectors")
                    .filter(manifest::has)
                    .forEach(key -> root.at(key).forbid("only administrators can list " + key));
        }
        for (ResourceKind kind : ResourceKind.values()) {
            List<Runnable> saves = new ArrayList<>();
            root.each(
                    kind.plural(),
                    section(manifest, kind.plural()),
                    (definition, place) -> saves.add(prepare(kind, definition, ledger, edit, place)));
            saves.forEach(Runnable::run);
        }
        if (manifest.has("on_failure") && edit.editor().isAdministrator()) {
            organizationRoutes.replace(Json.convert(manifest, OrganizationRoutes.RouteList.class), edit);
        }
        Map<UUID, String> abandoned = ledger.close();
        if (options.prune) {
            root.refuseIfFaulty();
            prune(abandoned, edit);
        }
    }

    private static List<ObjectNode> section(ObjectNode manifest, String key) {
        return manifest.path(key).valueStream().map(ObjectNode.class::cast).toList();
    }

    /** Administrators go first, so that a manifest can hand that role over whatever its order. */
    private void saveMembers(List<ObjectNode> listed, Ledger ledger, Edit edit) {

        for (Member.Role role : List.of(Member.Role.ADMINISTRATOR, Member.Role.MEMBER)) {
            edit.root().each("members", listed, (definition, place) -> {
                NewMember spec = Json.convert(definition, NewMember.class);
                if (requireNonNullElse(spec.role(), Member.Role.MEMBER) == role) {
                    Optional<Profile> present = edit.roster()
                            .find(spec.handle())
                            .filter(found -> found.serviceAccount() == spec.serviceAccount());
                    present.map(member -> memberships.change(member, spec.name(), role, edit, place))
                            .or(() -> memberships.add(spec, edit, place))
                            .ifPresent(
                                    member -> ledger.list(member.id(), member.handle(), present.isEmpty(), definition));
                }
            });
        }
    }

    /** Makes the resource if it is new, and returns the rest of the work. So the order of a section does not matter. */
    private Runnable prepare(ResourceKind kind, ObjectNode definition, Ledger ledger, Edit edit, Place place) {
        String wanted = definition.path(kind.keyName()).asText();
        Optional<Resource> present = Stream.of(kind.keyName(), "renamed_from")
                .filter(definition::has)
                .flatMap(key ->
                        resources
                                .byKey(
                                        kind,
                                        edit.editor().organizationId(),
                                        definition.path(key).asText())
                                .stream())
                .findFirst();
        if (present.isPresent()) {
            edit.touch(present.get());
            return () -> update(present.get(), definition, ledger, edit, place);
        }
        Resource reserved = definitions.reserve(kind, wanted, edit, place);
        ledger.list(reserved.id(), wanted, true, definition);
        return () -> definitions.complete(reserved, Draft.whole(definition), edit, place);
    }

    private void update(Resource present, ObjectNode definition, Ledger ledger, Edit edit, Place place) {
        String wanted = definition.path(present.kind().keyName()).asText();
        if (!present.allows(edit.editor(), present.kind().toDefine())) {
            place.forbid("%s exists, and is not yours to change".formatted(present));
        } else if (edit.isPersonalToAnother(present) && !definition.has("owner")) {
            place.reject("%s exists, and belongs to %s; choose another name, or give its 'owner' if you mean that one"
                    .formatted(present, edit.ownerOf(present)));
        } else if (!ledger.list(present.id(), wanted, false, definition)) {
            place.at("renamed_from").reject("%s is listed too, so it cannot be renamed".formatted(present));
        } else {
            definitions.update(present, ledger.draft(present.id(), definition), edit, place);
        }
    }

    /** Whatever uses a thing goes before it. One that someone has renamed is no longer what the manifest made. */
    private void prune(Map<UUID, String> abandoned, Edit edit) {
        Place root = edit.root();
        abandoned.keySet().stream()
                .flatMap(id -> resources.byId(Resource.class, edit.editor().organizationId(), id).stream())
                .filter(resource -> resource.key().equals(abandoned.get(resource.id())))
                .sorted(Comparator.comparing(Resource::kind).reversed().thenComparing(Resource::key))
                .forEach(resource -> {
                    if (resource.allows(edit.editor(), Permission.MANAGE)) {
                        boolean allGo = resources.dependentsOf(resource).stream()
                                .allMatch(user -> user.key().equals(abandoned.get(user.id())));
                        definitions.delete(resource, allGo, edit, root);
                    } else {
                        root.forbid("%s is no longer listed, but is not yours to delete".formatted(resource));
                    }
                });
        edit.roster().present().stream()
                .filter(member -> member.handle().equals(abandoned.get(member.id())))
                .forEach(member -> {
                    if (edit.editor().isAdministrator()) {
                        departures.remove(member, null, false, edit, root);
                    } else {
                        root.forbid("%s is no longer listed, but only administrators can remove members"
                                .formatted(member.handle()));
                    }
                });
    }
}
