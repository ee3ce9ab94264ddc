package qbash.registry.manifest;

import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.ConnectorMessages.Discover;
import qbash.common.credential.ConnectorMessages.Discovery;
import qbash.common.credential.ConnectorMessages.StoreAccount;
import qbash.common.internal.Blocking;
import qbash.common.internal.Caller;
import qbash.common.operation.Operation;
import qbash.registry.account.AccountSpec;
import qbash.registry.account.Accounts;
import qbash.registry.backend.TokenServiceClient;
import qbash.registry.folder.Folders;
import qbash.registry.manifest.ApplyReport.Change;
import qbash.registry.organization.Changes;
import qbash.registry.organization.Member;
import qbash.registry.resource.Place;
import qbash.registry.server.Servers;
import qbash.registry.task.Tasks;

/** Creates what a manifest lists and is missing, and updates the rest: all of it, or nothing. */
@Singleton
class ManifestApplier {
    private final Changes changes;
    private final Folders folders;
    private final Accounts accounts;
    private final Tasks tasks;
    private final Servers servers;
    private final TokenServiceClient tokenService;

    ManifestApplier(
            Changes changes,
            Folders folders,
            Accounts accounts,
            Tasks tasks,
            Servers servers,
            TokenServiceClient tokenService) {
        this.changes = changes;
        this.folders = folders;
        this.accounts = accounts;
        this.tasks = tasks;
        this.servers = servers;
        this.tokenService = tokenService;
    }

    ApplyReport apply(Caller caller, Manifest manifest) {
        if (!manifest.accounts().isEmpty()) {
            // Reading an upstream's tools sends it secrets, so everything else is checked first.
            changes.rehearse(caller, member -> save(member, manifest, Map.of()));
            changes.commit(caller, member -> claimSecrets(member, manifest));
        }
        Map<String, Discovery> discoveries = discover(caller, manifest.accounts());
        return changes.commit(
                caller, member -> storeConnections(member, manifest, save(member, manifest, discoveries)));
    }

    /** For good this time, so that nobody can take a name between the check and the sending. */
    private Place claimSecrets(Member member, Manifest manifest) {
        Place root = new Place();
        root.each("accounts", manifest.accounts(), (spec, place) -> accounts.claimSecrets(member, spec, place));
        Manifest.refuseIfAny(root.errors());
        return root;
    }

    /** All at once, and outside any transaction, since an upstream may take its time. */
    private Map<String, Discovery> discover(Caller caller, List<AccountSpec> specs) {
        Map<String, Future<Discovery>> pending = new HashMap<>();
        specs.forEach(spec -> pending.put(
                spec.name(),
                tokenService.discover(new Discover(caller.organizationId(), spec.name(), spec.connection()))));
        return pending.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> Blocking.await(entry.getValue())));
    }

    private ApplyReport save(Member member, Manifest manifest, Map<String, Discovery> discoveries) {
        Place root = new Place();
        List<Change> made = new ArrayList<>();
        Set<UUID> unreadAccounts = new HashSet<>();
        root.each(
                "folders",
                manifest.folders(),
                (spec, place) -> made.add(Change.of(folders.save(member, spec, place), spec.name())));
        root.each("accounts", manifest.accounts(), (spec, place) -> {
            Optional<List<Operation>> operations = operations(discoveries.get(spec.name()), place);
            Change change = Change.of(accounts.save(member, spec, operations, place), spec.name());
            if (operations.isEmpty()) {
                unreadAccounts.add(change.id());
            }
            made.add(change);
        });
        root.each(
                "tasks",
                manifest.tasks(),
                (spec, place) -> made.add(Change.of(tasks.save(member, spec, place), spec.name())));
        root.each(
                "servers",
                manifest.servers(),
                (spec, place) -> made.add(Change.of(servers.save(member, spec, unreadAccounts, place), spec.slug())));
        Manifest.refuseIfAny(root.errors());
        return new ApplyReport(made, root.warnings());
    }

    private static Optional<List<Operation>> operations(@Nullable Discovery discovery, Place place) {
        if (discovery != null && discovery.failure() != null) {
            place.warn("saved, but its tools could not be read. %s Then apply again.".formatted(discovery.failure()));
            return Optional.empty();
        }
        return Optional.ofNullable(discovery).map(Discovery::operations);
    }

    /** Comes last, and in one request, because the token service cannot take part in the transaction. */
    private ApplyReport storeConnections(Member member, Manifest manifest, ApplyReport report) {
        if (manifest.accounts().isEmpty()) {
            return report;
        }
        List<StoreAccount> connections = manifest.accounts().stream()
                .map(spec -> new StoreAccount(member.organizationId(), accounts.idOf(member, spec), spec.connection()))
                .toList();
        Set<UUID> changed = tokenService.storeAccounts(connections).changedAccountIds();
        return new ApplyReport(
                report.changes().stream()
                        .map(change -> changed.contains(change.id()) ? change.withNewConnection() : change)
                        .toList(),
                report.warnings());
    }
}
