package qbash.registry.catalog.account.importing;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.hosting.LentDirectory;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Operation;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.account.connector.AllowedConnectors;
import qbash.registry.catalog.account.connector.ConnectorCatalog;
import qbash.registry.catalog.account.connector.ConnectorPolicy;
import qbash.registry.catalog.definition.DefinitionService;
import qbash.registry.catalog.resource.DependencyService;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;
import qbash.runtime.hosting.DirectorySettings;

/** Saves the accounts of a file's entries, and their secrets, in one edit. */
@Singleton
class AccountImporter {
    private final Editor editor;
    private final DefinitionService definitions;
    private final ResourceRepository resources;
    private final ConnectorCatalog catalog;
    private final ConnectorPolicy policy;
    private final DirectorySettings lendable;
    private final DependencyService dependencies;

    AccountImporter(
            Editor editor,
            DefinitionService definitions,
            ResourceRepository resources,
            ConnectorCatalog catalog,
            ConnectorPolicy policy,
            DirectorySettings lendable,
            DependencyService dependencies) {
        this.dependencies = dependencies;
        this.editor = editor;
        this.definitions = definitions;
        this.resources = resources;
        this.catalog = catalog;
        this.policy = policy;
        this.lendable = lendable;
    }

    /** A fault refuses the edit. */
    EditReport importOne(Caller caller, boolean dryRun, ServerEntry entry) {
        return editor.report(caller, dryRun, edit -> save(entry, edit));
    }

    /** An edit is all or nothing, so one that is refused is made again without the entries that were at fault. */
    EditReport importAll(Caller caller, boolean dryRun, List<ServerEntry> entries) {
        Map<List<String>, String> leftOut = new HashMap<>();
        while (true) {
            try {
                return editor.report(
                        caller,
                        dryRun,
                        edit -> entries.forEach(entry -> Optional.ofNullable(leftOut.get(entry.position()))
                                .ifPresentOrElse(
                                        why -> positionOf(entry, edit).warn("left out, since " + why),
                                        () -> save(entry, edit))));
            } catch (QbashException refusal) {
                int known = leftOut.size();
                entries.forEach(
                        entry -> faultsOf(entry, refusal).ifPresent(why -> leftOut.putIfAbsent(entry.position(), why)));
                if (leftOut.size() == known) {
                    throw refusal;
                }
            }
        }
    }

    private static Optional<String> faultsOf(ServerEntry entry, QbashException refusal) {
        String pointer = entry.position().stream()
                .reduce(JsonPointer.empty(), JsonPointer::appendProperty, (_, last) -> last)
                .toString();
        List<Violation> own = refusal.violations().stream()
                .filter(fault -> (fault.pointer() + "/").startsWith(pointer + "/"))
                .map(fault -> new Violation(fault.pointer().substring(pointer.length()), fault.detail()))
                .toList();
        return own.isEmpty() ? Optional.empty() : Optional.of(Violation.join(own));
    }

    private static ValidationContext positionOf(ServerEntry entry, Edit edit) {
        return entry.position().stream().reduce(edit.root(), ValidationContext::at, (_, last) -> last);
    }

    private void save(ServerEntry entry, Edit edit) {
        ValidationContext at = positionOf(entry, edit);
        Member importer = edit.editor();
        if (!resources.isFree(ResourceKind.ACCOUNT, importer.organizationId(), entry.name())) {
            at.reject(ErrorCode.ALREADY_EXISTS, "an account has this name already");
            return;
        }
        NewSecrets secrets = new NewSecrets(
                entry.name(),
                name -> isFreeSecret(importer, name),
                name -> isOwnSecret(importer, name),
                name -> isUsedSecret(importer, name));
        ObjectNode account;
        List<ObjectNode> newSecrets;
        try {
            account = ResourceKind.ACCOUNT.requireValid(AccountMapper.map(entry, rulesFor(importer), secrets, at));
            newSecrets = secrets.values().entrySet().stream()
                    .map(secret -> {
                        ObjectNode definition = Json.object().put("name", secret.getKey());
                        secret.getValue().ifPresent(value -> definition.put("value", value));
                        return ResourceKind.SECRET.requireValid(definition);
                    })
                    .toList();
        } catch (QbashException fault) {
            at.reject(fault.violations().isEmpty() ? fault.getMessage() : Violation.join(fault.violations()));
            return;
        }
        for (ObjectNode secret : newSecrets) {
            definitions.create(ResourceKind.SECRET, Draft.whole(secret), edit, at);
            if (!secret.has("value")) {
                at.warn(
                        "the secret %1$s has no value yet; set it in the console's Secrets, or with `qbash secret set %1$s`"
                                .formatted(secret.path("name").asText()));
            }
        }
        Resource saved = definitions.create(ResourceKind.ACCOUNT, Draft.whole(account), edit, at);
        AccountMapper.includedTools(entry).ifPresent(included -> {
            ((OperationSource) saved)
                    .operations().stream()
                            .map(Operation::name)
                            .filter(tool -> !included.contains(tool))
                            .forEach(tool -> AccountMapper.switchOff(account, tool));
            definitions.update(
                    saved, Draft.partial(account, Json.object().putNull("tools")), edit, new ValidationContext());
        });
    }

    private HostedAccountMapper.Rules rulesFor(Member importer) {
        AllowedConnectors allowed = policy.of(importer.organizationId());
        return new HostedAccountMapper.Rules(
                path -> importer.isAdministrator() && new LentDirectory(path, true).isAmong(lendable.directories()),
                host -> allowed.allowsHost(host.host()),
                catalog.all());
    }

    private boolean isFreeSecret(Member importer, String name) {
        return resources.isFree(ResourceKind.SECRET, importer.organizationId(), name)
                && resources.checkSecretName(importer.organizationId(), name, new ValidationContext());
    }

    private boolean isOwnSecret(Member importer, String name) {
        return resources
                .byKey(ResourceKind.SECRET, importer.organizationId(), name)
                .filter(secret -> secret.ownerId().equals(importer.personId()))
                .isPresent();
    }

    private boolean isUsedSecret(Member importer, String name) {
        return resources
                .byKey(ResourceKind.SECRET, importer.organizationId(), name)
                .filter(secret -> !dependencies.dependentsOf(secret).isEmpty())
                .isPresent();
    }
}
