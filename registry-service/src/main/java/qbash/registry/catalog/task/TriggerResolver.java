package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.RunCause;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.secret.SecretService;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.ValidationContext;
import qbash.runtime.http.PublicAddress;

/** Turns the triggers that an editor lists into those that a task stores, and back. */
@Singleton
class TriggerResolver {
    record Status(
            UUID id,
            String name,
            RunCause type,
            Trigger.State state,
            @Nullable String url,
            @Nullable Instant nextAt) {}

    private final ResourceRepository resources;
    private final SecretService secrets;
    private final TriggerIndex index;
    private final TriggerValidator checks;
    private final KafkaTopicPolicy topics;
    private final WebhookAddressService webhooks;
    private final PublicAddress address;

    TriggerResolver(
            ResourceRepository resources,
            SecretService secrets,
            TriggerIndex index,
            TriggerValidator checks,
            KafkaTopicPolicy topics,
            WebhookAddressService webhooks,
            PublicAddress address) {
        this.resources = resources;
        this.secrets = secrets;
        this.index = index;
        this.checks = checks;
        this.topics = topics;
        this.webhooks = webhooks;
        this.address = address;
    }

    /** A trigger is known by its name and type. So long as those stay, so do its address and its maker. */
    void define(Task task, List<TriggerSpec> specs, boolean revised, Edit edit, ValidationContext validation) {
        List<Trigger> defined = new ArrayList<>();
        validation.rejectRepeats("triggers", specs, TriggerSpec::nameOrType);
        validation.each("triggers", specs, (spec, at) -> {
            Optional<Trigger> earlier = task.triggers.stream()
                    .filter(held -> held.name().equals(spec.nameOrType())
                            && spec.types().contains(held.type()))
                    .findFirst();
            if (checks.pass(task, spec, earlier, defined, at)) {
                if (spec.memory() == null) {
                    defined.add(define(task, spec, earlier, revised, edit, at));
                } else {
                    resources
                            .refer(
                                    ResourceKind.FOLDER,
                                    spec.memory().folder(),
                                    task,
                                    edit.editor(),
                                    at.at("memory").at("folder"))
                            .map(folder -> spec.with(spec.inputs(), folder.id().toString(), spec.runAs()))
                            .ifPresent(watching -> defined.add(define(task, watching, earlier, revised, edit, at)));
                }
            }
        });
        checkAddresses(task, defined, validation);
        store(task, defined);
    }

    private static void checkAddresses(Task task, List<Trigger> defined, ValidationContext validation) {
        List<String> addresses = defined.stream()
                .filter(trigger -> trigger.type() == RunCause.WEBHOOK)
                .map(Trigger::address)
                .toList();
        if (addresses.stream().distinct().count() < addresses.size()) {
            validation.at("triggers").reject("two webhooks have the same 'address'; leave it out of the new one");
            validation.refuseIfFaulty();
        }
        task.triggers.stream()
                .filter(held -> held.type() == RunCause.WEBHOOK && !addresses.contains(held.address()))
                .forEach(gone -> validation
                        .at("triggers")
                        .warn("the webhook '%s' is removed or renamed, so its address no longer works"
                                .formatted(gone.name())));
    }

    private void store(Task task, List<Trigger> triggers) {
        index.replace(task, triggers);
        task.triggers = List.copyOf(triggers);
    }

    /** Returns the webhook as it then is. */
    Status replaceAddress(Task task, String name, Edit edit) {
        Trigger webhook = task.triggers.stream()
                .filter(held -> held.type() == RunCause.WEBHOOK && held.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The task '%s' has no webhook named '%s'."
                                .formatted(task.name(), StoredText.clean(name, 200))));
        Trigger moved = webhook.at(webhooks.replace(requireNonNull(webhook.address()), edit.editor()));
        edit.touch(task);
        store(
                task,
                task.triggers.stream()
                        .map(held -> held.equals(webhook) ? moved : held)
                        .toList());
        return inspect(task, edit.directory()).get(task.triggers.indexOf(moved));
    }

    private Trigger define(
            Task task,
            TriggerSpec spec,
            Optional<Trigger> earlier,
            boolean revised,
            Edit edit,
            ValidationContext validation) {
        UUID makerId = edit.delegator(
                spec.runAs(), earlier.map(Trigger::makerId).orElse(edit.editor().personId()), validation.at("run_as"));
        Map<String, JsonNode> fixed = new LinkedHashMap<>(spec.inputs());
        Map<String, BindingResolver.Bound> lent = new TreeMap<>();
        spec.inputs()
                .forEach((name, value) -> task.revision()
                        .definition()
                        .input(name)
                        .flatMap(TaskInput::lends)
                        .ifPresent(kind -> {
                            ValidationContext at = validation.at("inputs").at(name);
                            fixed.remove(name);
                            resources
                                    .refer(kind, value.asText(), task, edit.editor(), at)
                                    .ifPresent(source -> lent.put(
                                            name,
                                            new BindingResolver.Bound(
                                                    task,
                                                    (OperationProvider) source,
                                                    Binding.whole(source.id(), makerId),
                                                    at)));
                        }));
        Trigger trigger = new Trigger(
                earlier.map(Trigger::id).orElseGet(UUID::randomUUID),
                spec.with(fixed, source(spec).orElse(""), null),
                makerId,
                lent.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                entry -> entry.getValue().source().id())),
                secret(spec, earlier, edit, validation).orElse(null),
                address(spec, earlier, edit, validation).orElse(null),
                earlier.filter(held -> source(held.spec()).equals(source(spec)))
                        .map(Trigger::since)
                        .orElseGet(Instant::now));
        for (BindingResolver.Bound bound : lent.values()) {
            if (revised || !earlier.equals(Optional.of(trigger))) {
                bound.checkAuthor(edit);
            }
            bound.warnIfStopped(edit, "run_as");
        }
        if (revised || !earlier.equals(Optional.of(trigger))) {
            trigger.watchedId()
                    .map(resources::findById)
                    .filter(folder -> !folder.allows(edit.editor(), Permission.USE))
                    .ifPresent(folder -> validation.forbid(
                            "to change this task you need to be able to read %s, which it watches".formatted(folder)));
        }
        if (edit.directory().activeMember(makerId).isEmpty()) {
            validation.warn("its maker has left, so it starts no runs; name yourself as run_as to take over");
        }
        return trigger;
    }

    /** Its topic, or its folder. */
    private static Optional<String> source(TriggerSpec spec) {
        return Optional.ofNullable(spec.kafka())
                .map(TriggerSpec.Kafka::topic)
                .or(() -> Optional.ofNullable(spec.memory()).map(TriggerSpec.Memory::folder));
    }

    private Optional<UUID> secret(
            TriggerSpec spec, Optional<Trigger> earlier, Edit edit, ValidationContext validation) {
        Set<UUID> before = earlier.map(Trigger::secretId).stream().collect(Collectors.toSet());
        return Optional.ofNullable(spec.webhook())
                .map(TriggerSpec.Webhook::secret)
                .or(() -> Optional.ofNullable(spec.endpoint()).map(TriggerSpec.Endpoint::accessKey))
                .map(reference -> secrets.refer(reference, before, edit, validation));
    }

    private Optional<String> address(
            TriggerSpec spec, Optional<Trigger> earlier, Edit edit, ValidationContext validation) {
        return spec.webhook() == null
                ? Optional.ofNullable(spec.endpoint()).map(TriggerSpec.Endpoint::slug)
                : Optional.of(webhooks.choose(
                        earlier.map(Trigger::address).orElse(null),
                        spec.webhook().address(),
                        edit.editor(),
                        validation.at("webhook")));
    }

    List<TriggerSpec> describe(Task task, ResourceForm.DelegatorNames delegators) {
        return task.triggers.stream()
                .map(trigger -> {
                    Map<String, JsonNode> inputs =
                            new LinkedHashMap<>(trigger.spec().inputs());
                    trigger.lent()
                            .forEach((name, id) -> inputs.put(
                                    name,
                                    TextNode.valueOf(resources.findById(id).name())));
                    String folder = trigger.watchedId()
                            .map(id -> resources.findById(id).name())
                            .orElse("");
                    return trigger.spec().with(inputs, folder, delegators.name(trigger.makerId()));
                })
                .toList();
    }

    List<Status> inspect(Task task, MemberDirectory directory) {
        return task.triggers.stream()
                .map(trigger -> {
                    TriggerSpec spec = trigger.spec();
                    Trigger.State state = spec.kafka() != null
                                    && !topics.refused(task.organizationId(), spec.kafka())
                                            .isEmpty()
                            ? Trigger.State.TOPIC_REFUSED
                            : trigger.state(task, directory.activeMember(trigger.makerId()), resources::findById);
                    String url = trigger.address() == null
                            ? null
                            : address.resolve((spec.webhook() == null ? "/endpoints/" : "/hooks/") + trigger.address());
                    Instant nextAt = spec.schedule() != null && state == Trigger.State.ACTIVE
                            ? spec.ticks().next(Instant.now())
                            : null;
                    return new Status(trigger.id(), trigger.name(), trigger.type(), state, url, nextAt);
                })
                .toList();
    }
}
