package qbash.registry.catalog.folder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.operation.Tool;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.ValidationContext;

/** The model that writes a folder's propositions, or proposes a graph's facts. It is used with the access of whoever chose it. */
@Singleton
public class FolderModelService {
    private final ResourceRepository resources;
    private final MemberRepository members;

    FolderModelService(ResourceRepository resources, MemberRepository members) {
        this.resources = resources;
        this.members = members;
    }

    /** {@code given} is an account's name, or an object with that and {@code bound_by}. */
    public void define(MemoryResource folder, JsonNode given, Edit edit, ValidationContext validation) {
        if (given.isMissingNode()) {
            folder.useModel(null);
            return;
        }
        resources
                .refer(
                        ResourceKind.ACCOUNT,
                        given.path("name").asText(given.asText()),
                        folder,
                        edit.editor(),
                        validation)
                .map(OperationProvider.class::cast)
                .ifPresent(account -> {
                    account.checkIsModel(validation);
                    account.checkVariables(null, validation);
                    UUID delegatorId = folder.model()
                            .filter(held -> held.resourceId().equals(account.id()))
                            .map(Delegation::delegatorId)
                            .orElse(edit.editor().personId());
                    folder.useModel(new Delegation(
                            account.id(),
                            edit.delegator(
                                    given.path("bound_by").textValue(), delegatorId, validation.at("bound_by"))));
                });
    }

    public Optional<JsonNode> describe(MemoryResource folder, ResourceForm.DelegatorNames delegators) {
        return folder.model().map(delegation -> describe(delegation, delegators));
    }

    /** A name, or an object with that and {@code bound_by}. */
    public JsonNode describe(Delegation delegation, ResourceForm.DelegatorNames delegators) {
        String name = resources.findById(delegation.resourceId()).name();
        String delegator = delegators.name(delegation.delegatorId());
        return delegator == null
                ? TextNode.valueOf(name)
                : Json.object().put("name", name).put("bound_by", delegator);
    }

    /** Its one operation is the chat, which for a folder never counts as a write. */
    @Transactional
    public Tool of(FolderKey key) {
        return resources
                .byId(MemoryResource.class, key.organizationId(), key.folderId())
                .flatMap(MemoryResource::model)
                .flatMap(delegation -> resources
                        .byId(OperationSource.class, key.organizationId(), delegation.resourceId())
                        .filter(OperationProvider::isModel)
                        .flatMap(account ->
                                account
                                        .servableBy(members.find(
                                                new Caller(key.organizationId(), delegation.delegatorId())))
                                        .stream()
                                        .filter(chat -> !chat.supervised())
                                        .map(chat -> account.tool(chat.governed(false, false)))
                                        .findFirst()))
                .orElseThrow(
                        () -> new QbashException(
                                ErrorCode.MODEL_UNAVAILABLE,
                                "Its model cannot be used: it is switched off or supervised, or whoever chose it has lost the access. Its owner can choose another."));
    }
}
