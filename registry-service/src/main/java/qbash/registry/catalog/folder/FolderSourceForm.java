package qbash.registry.catalog.folder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.text.Urls;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.shared.api.ValidationContext;

/** Saves and describes a folder's {@code sources}. */
@Singleton
class FolderSourceForm {
    private static final String ACCOUNT = "account";
    private static final String BOUND_BY = "bound_by";

    private final ResourceRepository resources;

    FolderSourceForm(ResourceRepository resources) {
        this.resources = resources;
    }

    List<StoredSource> resolve(Folder folder, JsonNode given, Edit edit, ValidationContext validation) {
        List<JsonNode> listed = given.valueStream().toList();
        List<StoredSource> sources = new ArrayList<>();
        validation.rejectRepeats(
                "sources", listed, source -> source.path("name").asText());
        validation.each("sources", listed, (source, at) -> {
            if (FolderSource.KINDS.stream().filter(source::has).count() != 1) {
                at.reject("a source has exactly one of " + String.join(", ", FolderSource.KINDS));
                return;
            }
            FolderSource spec = Json.convert(source, FolderSource.class);
            check(spec, at);
            sources.stream()
                    .map(StoredSource::spec)
                    .filter(other -> !other.name().equals(spec.name())
                            && (other.effectivePrefix().startsWith(spec.effectivePrefix())
                                    || spec.effectivePrefix().startsWith(other.effectivePrefix())))
                    .forEach(other -> at.at("prefix")
                            .reject("overlaps that of the source '%s', so their documents could get the same names"
                                    .formatted(other.name())));
            sources.add(
                    new StoredSource(spec, bind(folder, spec, source, edit, at).orElse(null)));
        });
        return sources;
    }

    private static void check(FolderSource spec, ValidationContext validation) {
        validation.checkName(spec.name());
        Json.tree(spec).path(spec.kind()).forEachEntry((key, value) -> {
            if (key.matches("url|sitemap|site") && Urls.parse(value.asText()).isEmpty()) {
                validation
                        .at(spec.kind())
                        .at(key)
                        .reject("must be an http or https URL with no password in it; a credential goes in an account");
            }
        });
        try {
            var _ = FolderSourceService.nextSync(spec);
        } catch (IllegalArgumentException unreadable) {
            validation
                    .at("schedule")
                    .reject("must be @hourly, @daily, @weekly or five cron fields (%s)"
                            .formatted(unreadable.getMessage()));
        }
    }

    /** Whoever points a source somewhere else lends their own access, or they could read all that the earlier lender can. */
    private Optional<Delegation> bind(
            Folder folder, FolderSource spec, JsonNode given, Edit edit, ValidationContext validation) {
        ValidationContext atAccount = validation.at(spec.kind()).at(ACCOUNT);
        return Optional.ofNullable(given.path(spec.kind()).path(ACCOUNT).textValue())
                .flatMap(name -> resources.refer(ResourceKind.ACCOUNT, name, folder, edit.editor(), atAccount))
                .map(Account.class::cast)
                .map(account -> {
                    UUID earlier = folder.sources().stream()
                            .filter(held -> reach(held.spec()).equals(reach(spec)))
                            .flatMap(held -> Stream.ofNullable(held.account()))
                            .filter(held -> held.resourceId().equals(account.id()))
                            .map(Delegation::delegatorId)
                            .findFirst()
                            .orElse(edit.editor().personId());
                    UUID lenderId = edit.delegator(given.path(BOUND_BY).textValue(), earlier, validation.at(BOUND_BY));
                    account.checkVariables(null, atAccount);
                    if (account.type() != ConnectorType.HTTP) {
                        atAccount.reject("%s must be of the type http".formatted(account));
                    } else if (lenderId.equals(edit.editor().personId())
                            && !FolderSourceService.mayReadAll(edit.editor(), account)) {
                        atAccount.forbid("to sync with %s, you need to manage it, or to be free to send it any GET"
                                .formatted(account));
                    }
                    return new Delegation(account.id(), lenderId);
                });
    }

    private static JsonNode reach(FolderSource spec) {
        return Json.object(spec).without(List.of("name", "schedule", "prefix"));
    }

    JsonNode describe(Folder folder, ResourceForm.DelegatorNames delegators) {
        return Json.tree(folder.sources().stream()
                .map(source -> {
                    ObjectNode written = Json.object(source.spec());
                    Delegation account = source.account();
                    if (account != null) {
                        written.withObjectProperty(source.spec().kind())
                                .put(
                                        ACCOUNT,
                                        resources.findById(account.resourceId()).name());
                        Optional.ofNullable(delegators.name(account.delegatorId()))
                                .ifPresent(lender -> written.put(BOUND_BY, lender));
                    }
                    return written;
                })
                .toList());
    }
}
