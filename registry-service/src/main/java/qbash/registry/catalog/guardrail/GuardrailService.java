package qbash.registry.catalog.guardrail;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.guardrail.AttachedGuardrails;
import qbash.contracts.guardrail.GuardrailSpec;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceDeleting;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.member.OrganizationGuardrails;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.ValidationContext;

/** Says which guardrails hold where. */
@Singleton
@Transactional
public class GuardrailService implements OrganizationGuardrails {
    private final GuardrailRepository guardrails;
    private final ResourceRepository resources;
    private final MemberRepository members;

    GuardrailService(GuardrailRepository guardrails, ResourceRepository resources, MemberRepository members) {
        this.guardrails = guardrails;
        this.resources = resources;
        this.members = members;
    }

    /** The organization's, and then those that are attached to these tasks and servers. */
    public List<GuardrailSpec> holdingFor(UUID organizationId, List<UUID> holderIds) {
        return forPackage(organizationId, holderIds, List.of()).toAll();
    }

    /** The same, with those of each task among a package's tools. */
    public AttachedGuardrails forPackage(UUID organizationId, List<UUID> holderIds, List<Tool> tools) {
        List<Guardrail> all = guardrails.all(organizationId);
        if (all.isEmpty()) {
            return AttachedGuardrails.NONE;
        }
        Map<UUID, List<GuardrailSpec>> byTask = tools.stream()
                .map(Tool::source)
                .filter(source -> source.kind() == Source.Kind.TASK)
                .map(Source::resourceId)
                .distinct()
                .collect(Collectors.toMap(
                        id -> id, id -> attachedTo(id).map(Guardrail::spec).toList()));
        byTask.values().removeIf(List::isEmpty);
        return new AttachedGuardrails(
                Stream.concat(
                                all.stream().filter(guardrail -> guardrail.organizationWide),
                                holderIds.stream().flatMap(this::attachedTo))
                        .distinct()
                        .map(Guardrail::spec)
                        .toList(),
                byTask);
    }

    /**
     * The package of a judge, or of its run. The organization's guardrails hold for all but their own judges. A task that
     * needs a judge itself is left out, since that could go round in a circle.
     */
    public ToolPackage forJudge(UUID organizationId, boolean ofOrganization, List<UUID> holderIds, ToolPackage served) {
        ToolPackage open = ToolPackage.bare(
                served.name(),
                served.waits().callSeconds(),
                served.tools().stream()
                        .filter(tool -> tool.source().kind() != Source.Kind.TASK
                                || attachedTo(tool.source().resourceId())
                                        .allMatch(guardrail -> guardrail.organizationWide
                                                || guardrail.delegations().isEmpty()))
                        .toList());
        AttachedGuardrails all = forPackage(organizationId, holderIds, open.tools());
        return open.guardedBy(
                ofOrganization
                        ? all.changing(list -> list.stream()
                                .filter(guardrail -> !guardrail.organizationWide())
                                .toList())
                        : all);
    }

    /**
     * To put a task on a server, or to call it, gives no right to see what it does inside. So the guardrails that its run
     * inherits are blind there, unless their owners can edit it. They still see its output, whose tool has the run's id.
     */
    public AttachedGuardrails insideRun(UUID runId, Resource task, AttachedGuardrails all) {
        return new AttachedGuardrails(
                        all.toAll().stream()
                                .map(guardrail -> maySeeInside(guardrail, task) ? guardrail : guardrail.blinded())
                                .toList(),
                        all.bySource())
                .with(runId, all.toAll());
    }

    private boolean maySeeInside(GuardrailSpec guardrail, Resource task) {
        return guardrail.organizationWide()
                || task.guardrailIds().contains(guardrail.id())
                || members.find(new Caller(task.organizationId(), guardrail.ownerId()))
                        .filter(owner -> task.allows(owner, Permission.EDIT))
                        .isPresent();
    }

    private Stream<Guardrail> attachedTo(UUID holderId) {
        return resources.findByIdOptional(holderId).stream()
                .flatMap(holder -> holder.guardrailIds().stream())
                .map(guardrails::findById);
    }

    private Stream<Guardrail> organizationWide(UUID organizationId) {
        return guardrails.all(organizationId).stream().filter(guardrail -> guardrail.organizationWide);
    }

    @Override
    public List<String> namesIn(UUID organizationId) {
        return organizationWide(organizationId).map(Guardrail::name).toList();
    }

    @Override
    public void replace(List<String> names, Edit edit, ValidationContext validation) {
        resources.catchUp();
        List<Guardrail> all = guardrails.all(edit.editor().organizationId());
        validation.each(
                "guardrails",
                names,
                (name, at) -> all.stream()
                        .filter(guardrail -> guardrail.name().equals(name))
                        .findFirst()
                        .ifPresentOrElse(
                                guardrail -> warnOfMembersJudges(guardrail, edit, at),
                                () -> at.reject("there is no guardrail named '%s'".formatted(name))));
        for (Guardrail guardrail : all) {
            if (guardrail.organizationWide != names.contains(guardrail.name())) {
                edit.touch(guardrail);
                guardrail.organizationWide = !guardrail.organizationWide;
            }
        }
    }

    private void warnOfMembersJudges(Guardrail guardrail, Edit edit, ValidationContext validation) {
        guardrail.delegations().stream()
                .flatMap(judge -> resources.findByIdOptional(judge.resourceId()).stream())
                .filter(judge -> judge.isPersonalToAnother(edit.directory()))
                .forEach(judge -> validation.warn(
                        "%s decides one of its checks, and belongs to %s, who can change what it decides and see what it is shown"
                                .formatted(judge, judge.describeOwner(edit.directory()))));
    }

    void objectIfUsed(@Observes ResourceDeleting event) {
        Resource doomed = event.resource();
        if ((doomed instanceof Guardrail || doomed instanceof OperationSource)
                && organizationWide(doomed.organizationId())
                        .anyMatch(guardrail -> guardrail.equals(doomed) || guardrail.dependsOn(doomed))) {
            event.validation()
                    .reject(
                            ErrorCode.IN_USE,
                            "%s is used by the organization's guardrails; an administrator has to take it out there first"
                                    .formatted(doomed));
        }
    }
}
