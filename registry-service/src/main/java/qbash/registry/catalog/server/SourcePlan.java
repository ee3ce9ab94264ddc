package qbash.registry.catalog.server;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Operation;
import qbash.registry.catalog.resource.BuiltInToolGroup;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ToolChange;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;

/**
 * What one source is to serve after a save, and with whose access.
 *
 * @param suspended tools that were served as reads and now write. They keep their names, and wait for an editor
 * @param versions by operation, those that the server's own editors have accepted
 */
record SourcePlan(
        OperationProvider source,
        ToolChoice choice,
        List<Operation> operations,
        List<ServerSource.Served> suspended,
        Map<String, AcceptedVersion> versions,
        boolean awaitsTools,
        List<String> unaccepted,
        UUID adderId,
        ValidationContext validation) {

    /** Any editor can keep or narrow a source. Whoever adds or widens one needs the access, and becomes its adder. */
    static SourcePlan decide(
            OperationProvider source,
            SourceSpec spec,
            @Nullable ServerSource earlier,
            Edit edit,
            ValidationContext validation) {
        ToolChoice choice = spec.choice();
        List<Operation> chosen = choice.select(source.operations());
        List<Operation> before =
                earlier == null ? List.of() : earlier.seenAmong(earlier.choice().select(chosen), source);
        Set<String> unaccepted = unaccepted(spec, earlier, before, edit);
        List<Operation> admitted = (earlier == null ? chosen : admit(chosen, source, spec, earlier, edit))
                .stream()
                        .filter(operation -> !unaccepted.contains(operation.name()))
                        .toList();
        boolean kept = earlier != null && admitted.size() == before.size() && !choice.widens(earlier.choice());
        UUID byDefault =
                earlier != null && kept ? earlier.addedBy() : edit.editor().personId();

        Set<String> heldBack = namesOf(chosen, admitted);
        List<ServerSource.Served> suspended = earlier == null
                ? List.of()
                : earlier.served().stream()
                        .filter(tool -> heldBack.contains(tool.operation()))
                        .toList();
        boolean awaitsTools = source.operations().isEmpty() && (earlier == null || earlier.awaitsTools());
        SourcePlan plan = new SourcePlan(
                source,
                choice,
                admitted,
                suspended,
                versions(source, admitted, earlier, edit, validation),
                awaitsTools,
                List.copyOf(unaccepted),
                edit.delegator(spec.addedBy(), byDefault, validation.at("added_by")),
                validation);
        plan.checkAccess(edit, kept && plan.adderId.equals(byDefault));

        if (!heldBack.isEmpty()) {
            validation.warn(
                    ToolChange.WARNING_CODE,
                    "held back, as new or no longer read-only: %s. To serve them, save again with --accept-new-tools (in the API, accept_new_tools=true)"
                            .formatted(String.join(", ", heldBack)));
        } else if (chosen.isEmpty() && !source.operations().isEmpty() && !choice.resources() && !choice.prompts()) {
            validation.warn("this chooses none of the tools of " + source);
        }
        if (earlier != null && admitted.size() > before.size() && source.changesByItself()) {
            validation.warn("now also served: " + String.join(", ", namesOf(admitted, before)));
        }
        return plan;
    }

    /** A tool keeps the version that it is served in, until an editor who may use its account accepts the latest. */
    private static Map<String, AcceptedVersion> versions(
            OperationProvider source,
            List<Operation> admitted,
            @Nullable ServerSource earlier,
            Edit edit,
            ValidationContext validation) {
        Map<String, ServerSource.Served> served = earlier == null ? Map.of() : earlier.byOperation();
        Map<String, AcceptedVersion> versions = new HashMap<>();
        List<String> outdated = new ArrayList<>();
        for (Operation operation : admitted) {
            AcceptedVersion kept = Optional.ofNullable(served.get(operation.name()))
                    .map(ServerSource.Served::accepted)
                    .orElse(null);
            if (kept != null) {
                versions.put(operation.name(), kept);
            }
            source.changeOf(operation.name()).ifPresent(atAccount -> {
                ToolChange change = AcceptedVersion.apply(kept, atAccount);
                if (change.isNew()
                        || (change.differs() && edit.acceptsNewTools() && source.allows(edit.editor(), operation))) {
                    versions.put(operation.name(), AcceptedVersion.latestOf(atAccount));
                } else if (change.differs()) {
                    outdated.add(operation.name());
                }
            });
        }
        if (!outdated.isEmpty()) {
            validation.warn(
                    ToolChange.WARNING_CODE,
                    "changed upstream, and still served as accepted earlier: %s. %s"
                            .formatted(String.join(", ", outdated), ToolChange.HOW_TO_ACCEPT));
        }
        return versions;
    }

    /** What an export names as held back waits here too, until an editor accepts it or chooses the tools anew. */
    private static Set<String> unaccepted(
            SourceSpec spec, @Nullable ServerSource earlier, List<Operation> served, Edit edit) {
        Set<String> names = new TreeSet<>();
        if (!edit.acceptsNewTools()) {
            names.addAll(spec.heldBack());
            if (earlier != null && earlier.choice().tools().equals(spec.choice().tools())) {
                names.addAll(earlier.unaccepted());
            }
            served.forEach(operation -> names.remove(operation.name()));
        }
        return names;
    }

    /** A source that has grown by itself serves more only if the editor means it to, and has the access. */
    private static List<Operation> admit(
            List<Operation> chosen, OperationProvider source, SourceSpec spec, ServerSource earlier, Edit edit) {
        if (!earlier.choice().tools().equals(spec.choice().tools())) {
            return chosen;
        }
        Member editor = edit.editor();
        boolean asThemselves = spec.addedBy() == null
                || editor.isAdministrator()
                || edit.directory()
                        .find(spec.addedBy())
                        .filter(named -> named.id().equals(editor.personId()))
                        .isPresent();
        boolean everything = !source.changesByItself() || earlier.awaitsTools() || edit.acceptsNewTools();
        Set<Operation> seen = Set.copyOf(earlier.seenAmong(chosen, source));
        Set<String> known =
                earlier.served().stream().map(ServerSource.Served::operation).collect(Collectors.toSet());
        Predicate<Operation> meant =
                operation -> everything || (spec.choice().tools().isArray() && !known.contains(operation.name()));
        return chosen.stream()
                .filter(operation -> seen.contains(operation)
                        || (asThemselves && source.allows(editor, operation) && meant.test(operation)))
                .toList();
    }

    private static Set<String> namesOf(List<Operation> operations, List<Operation> except) {
        Set<String> names = operations.stream().map(Operation::name).collect(Collectors.toCollection(TreeSet::new));
        except.forEach(operation -> names.remove(operation.name()));
        return names;
    }

    private void checkAccess(Edit edit, boolean asBefore) {
        Optional<Member> adder = edit.directory().activeMember(adderId);
        if (source instanceof BuiltInToolGroup
                || adder.filter(member -> source.allowsAll(member, operations)).isPresent()) {
            return;
        }
        if (asBefore || !adderId.equals(edit.editor().personId())) {
            validation.warn(
                    "%s lacks the access to %s, so it is not served in full; to serve it with your own access, choose Use my access in the console, or name yourself as the source's added_by"
                            .formatted(edit.directory().handle(adderId), source));
        } else if (source.allows(edit.editor(), Permission.USE)) {
            validation.forbid("you can only read %s, so choose 'tools: read'".formatted(source));
        } else {
            validation.forbid("to serve more of %s, or to take it over, you need access to it".formatted(source));
        }
    }
}
