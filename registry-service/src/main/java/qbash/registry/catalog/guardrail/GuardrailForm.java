package qbash.registry.catalog.guardrail;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.guardrail.Check;
import qbash.contracts.json.Json;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.ValidationContext;

@Singleton
class GuardrailForm implements ResourceForm<Guardrail> {
    record Spec(List<Check> checks) {}

    private final ResourceRepository resources;

    GuardrailForm(ResourceRepository resources) {
        this.resources = resources;
    }

    @Override
    public ResourceKind kind() {
        return ResourceKind.GUARDRAIL;
    }

    @Override
    public Guardrail create(Member owner) {
        return new Guardrail(owner);
    }

    @Override
    public void define(Guardrail guardrail, Draft draft, Edit edit, ValidationContext validation) {
        List<Check> checks = new ArrayList<>();
        validation.each("checks", draft.as(Spec.class).checks(), (check, at) -> {
            CheckValidator.check(check, at);
            if (check.judge().isEmpty()) {
                checks.add(check);
            } else {
                findJudge(check, guardrail, edit, at)
                        .ifPresent(judge -> checks.add(check.judgedBy(judge.id().toString())));
            }
        });
        guardrail.checks = List.copyOf(checks);
    }

    private Optional<OperationSource> findJudge(
            Check check, Guardrail guardrail, Edit edit, ValidationContext validation) {
        boolean byTask = check.detect() == Check.Detect.TASK;
        ValidationContext at = validation.at(byTask ? "task" : "model");
        Optional<OperationSource> found = resources
                .refer(
                        byTask ? ResourceKind.TASK : ResourceKind.ACCOUNT,
                        check.judge().orElseThrow(),
                        guardrail,
                        edit.editor(),
                        at)
                .map(OperationSource.class::cast);
        found.ifPresent(judge -> {
            if (!byTask) {
                judge.checkIsModel(at);
                judge.checkVariables(null, at);
            }
            if (edit.directory()
                    .activeMember(guardrail.authorId())
                    .filter(owner -> judge.allows(owner, Permission.USE))
                    .isEmpty()) {
                at.warn("the guardrail's owner cannot use %s, so this check blocks every call".formatted(judge));
            }
        });
        return found;
    }

    @Override
    public ObjectNode describe(Guardrail guardrail, DelegatorNames delegators) {
        return Json.object(new Spec(guardrail.checks.stream()
                .map(check ->
                        check.judge().map(id -> check.judgedBy(nameOf(id))).orElse(check))
                .toList()));
    }

    /** A check whose judge has been deleted stays, and blocks, until someone gives it another. */
    private String nameOf(String judgeId) {
        return resources
                .findByIdOptional(UUID.fromString(judgeId))
                .map(Resource::name)
                .orElse("(deleted)");
    }

    @Override
    public ObjectNode summarize(Guardrail guardrail) {
        return Json.object()
                .put("organization_wide", guardrail.organizationWide)
                .set(
                        "detects",
                        Json.tree(guardrail.checks.stream()
                                .map(Check::detect)
                                .distinct()
                                .toList()));
    }
}
