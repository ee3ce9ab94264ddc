package qbash.registry.identity.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.Violation;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberProfile;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.api.ValidationContext;

/** One member's change to their organization, while it is being made: what it has touched, and what is wrong with it. */
public final class Edit {
    /** {@code subject} is the resource, or else a record of how the member or the organization now is. */
    public record Entry(Change change, Object subject) {}

    private final MemberDirectory directory;
    private final PendingCredentials credentials;
    private final PendingScripts scripts;
    private final boolean dryRun;
    private final ValidationContext root = new ValidationContext();
    private final List<Entry> otherEntries = new ArrayList<>();
    private final Map<Editable, Map<String, Object>> statesBefore = new LinkedHashMap<>();
    private final Set<Editable> deleted = new HashSet<>();

    private final Set<UUID> prunedIds = new HashSet<>();
    private final Set<UUID> restoredIds = new HashSet<>();
    private final Set<UUID> renamedIds = new HashSet<>();
    private final Set<UUID> writtenIds = new HashSet<>();
    private final Map<UUID, String> diffs = new HashMap<>();
    private final List<Violation> failedTests = new ArrayList<>();
    private boolean acceptsNewTools;
    private Publishing publishing = Publishing.TESTED;
    private boolean attributed = true;

    public Edit(MemberDirectory directory, PendingCredentials credentials, PendingScripts scripts, boolean dryRun) {
        this.dryRun = dryRun;
        this.scripts = scripts;
        this.directory = directory;
        this.credentials = credentials;
    }

    public Member editor() {
        return directory.reader();
    }

    public MemberDirectory directory() {
        return directory;
    }

    public PendingCredentials credentials() {
        return credentials;
    }

    public PendingScripts scripts() {
        return scripts;
    }

    public ValidationContext root() {
        return root;
    }

    /** Whether the editor has seen what upstreams have added or changed, and wants it served. */
    public boolean acceptsNewTools() {
        return acceptsNewTools;
    }

    public void acceptNewTools(boolean accepted) {
        acceptsNewTools = accepted;
    }

    public boolean isDryRun() {
        return dryRun;
    }

    public Publishing publishing() {
        return publishing;
    }

    public void publish(Publishing how) {
        publishing = how;
    }

    /** The edit is committed all the same, and then reported as failed. */
    public void noteFailedTests(Violation failure) {
        failedTests.add(failure);
    }

    public List<Violation> failedTests() {
        return failedTests;
    }

    public void noteDiff(UUID id, String diff) {
        diffs.put(id, diff);
    }

    /** Call before changing a resource. */
    public void touch(Editable resource) {
        statesBefore.computeIfAbsent(resource, Editable::state);
    }

    public void noteCreated(Editable resource) {
        statesBefore.put(resource, Map.of());
    }

    public void noteDeleted(Editable resource) {
        touch(resource);
        deleted.add(resource);
    }

    /** Says that a resource or a member that is noted as deleted can be restored. */
    public void notePruned(UUID id) {
        prunedIds.add(id);
    }

    public boolean hasPruned(UUID id) {
        return prunedIds.contains(id);
    }

    public void noteRestored(Editable resource) {
        touch(resource);
        restoredIds.add(resource.id());
    }

    public Set<UUID> restoredIds() {
        return restoredIds;
    }

    public void noteRenamed(UUID id) {
        renamedIds.add(id);
    }

    public boolean hasRenamed(UUID id) {
        return renamedIds.contains(id);
    }

    /** For a change that is in no report, but that an edit made at the same time must not miss. */
    public void noteWritten(UUID id) {
        writtenIds.add(id);
    }

    public Set<UUID> writtenIds() {
        return writtenIds;
    }

    /** For what is not a resource. */
    public void note(Change change, Record now) {
        otherEntries.add(new Entry(change, now));
    }

    /** For something that was noted as unchanged, and is changed after all. */
    public void forgetUnchanged(UUID id) {
        otherEntries.removeIf(
                entry -> entry.change().id().equals(id) && entry.change().action() == Change.Action.UNCHANGED);
    }

    /** For a change that nobody asked for, and that only borrows an administrator's access. */
    public void attributeToInstallation() {
        attributed = false;
    }

    public @Nullable UUID actorId() {
        return attributed ? editor().personId() : null;
    }

    public Optional<UUID> member(String reference, ValidationContext validation) {
        Optional<UUID> found = directory.find(reference).map(MemberProfile::id);
        if (found.isEmpty()) {
            validation.reject("this organization has no member '%s'".formatted(reference));
        }
        return found;
    }

    /** Whose access a definition asks for. Anyone may name themselves; only an administrator, somebody else. */
    public UUID delegator(@Nullable String named, UUID byDefault, ValidationContext validation) {
        if (named == null
                || (directory.find(named).isEmpty()
                        && directory.handle(byDefault).equalsIgnoreCase(named))) {
            return byDefault;
        }
        UUID delegator = member(named, validation).orElse(byDefault);
        if (!delegator.equals(byDefault) && !delegator.equals(editor().personId()) && !editor().isAdministrator()) {
            validation.forbid(
                    "only an administrator can lend someone else's access; leave this key out to lend your own");
        }
        return delegator;
    }

    /** Ends the edit. {@code newCredentials} are the resources whose credential the token service found to differ. */
    public List<Entry> conclude(Set<UUID> newCredentials) {
        List<Entry> entries = new ArrayList<>(otherEntries);
        statesBefore.forEach((resource, before) -> {
            Map<String, Object> after = deleted.contains(resource) ? Map.of() : resource.state();
            if (!after.isEmpty() && newCredentials.contains(resource.id())) {
                after.put("credential", true);
            }
            Reference reference = resource.reference();
            Change change = Change.between(reference.kind(), reference.name(), resource.id(), before, after);
            if (!after.isEmpty() && restoredIds.contains(resource.id())) {
                change =
                        new Change(change.kind(), change.name(), change.id(), Change.Action.RESTORED, change.changed());
            }
            if (change.action() == Change.Action.UPDATED || change.action() == Change.Action.RESTORED) {
                resource.countChange();
            }
            entries.add(new Entry(change.with(diffs.get(resource.id())), resource));
        });
        return entries;
    }
}
