package qbash.registry.catalog.server;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import qbash.contracts.operation.Source;
import qbash.registry.catalog.resource.BuiltInToolProvider;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.ValidationContext;

/** Turns the sources that an editor lists into those that a server stores, and back. */
@Singleton
class ServerSourceResolver {
    /**
     * One source as it is doing now.
     *
     * @param unseen chosen operations that wait for an editor to accept them
     * @param changed operations that are served in an earlier version than the upstream's
     */
    record Status(
            Source.Kind kind,
            String name,
            UUID id,
            String addedBy,
            State state,
            List<ServedTool> tools,
            List<String> unseen,
            List<String> changed) {}

    record ServedTool(String name, String operation, boolean writes) {}

    enum State {
        SERVING,
        /** Its adder has lost all or some of the access. */
        ACCESS_LOST,
        /** A draft or archived task, or an account that is not allowed. */
        INACTIVE
    }

    private final ResourceRepository resources;
    private final ServerSettings settings;
    private final BuiltInToolProvider builtIns;

    ServerSourceResolver(ResourceRepository resources, ServerSettings settings, BuiltInToolProvider builtIns) {
        this.resources = resources;
        this.settings = settings;
        this.builtIns = builtIns;
    }

    List<ServerSource> resolve(
            Server server, ServerType type, List<SourceSpec> specs, Edit edit, ValidationContext validation) {
        type.checkSources(specs, validation.at("sources"));
        Map<UUID, SourcePlan> plans = new LinkedHashMap<>();
        validation.each(
                "sources",
                specs,
                (spec, at) -> find(server, spec, edit, at).ifPresent(source -> {
                    ServerSource earlier = server.sourceOf(source).orElse(null);
                    source.checkEachCaller(spec.choice().eachCaller(), at);
                    source.checkVariables(null, at);
                    if ((spec.choice().resources() || spec.choice().prompts()) && !spec.is(Source.Kind.ACCOUNT)) {
                        at.reject("only an account has 'resources' and 'prompts'");
                    }
                    if (spec.is(Source.Kind.APP)
                            && spec.choice().tools().asText().matches("read|write")) {
                        at.at("tools").reject("an app is served whole, with all that its page can read and write");
                    }
                    if (!edit.credentials().isUnread(source.id())) {
                        spec.choice()
                                .check(
                                        source,
                                        earlier == null
                                                ? Set.of()
                                                : earlier.choice().mentioned(),
                                        at);
                    }
                    if (plans.putIfAbsent(source.id(), SourcePlan.decide(source, spec, earlier, edit, at)) != null) {
                        at.reject("'%s' is listed twice".formatted(source.name()));
                    }
                }));
        int tools = plans.values().stream()
                .mapToInt(plan -> plan.operations().size())
                .sum();
        if (tools > settings.maxTools()) {
            validation
                    .at("sources")
                    .reject("these are %d tools, and the limit for a server is %d"
                            .formatted(tools, settings.maxTools()));
        }
        return ToolNameAssigner.arrange(server, type, List.copyOf(plans.values()), edit);
    }

    private Optional<OperationProvider> find(Server server, SourceSpec spec, Edit edit, ValidationContext validation) {
        if (spec.names().size() != 1) {
            List<String> keys =
                    SourceSpec.KINDS.stream().map(kind -> "'" + kind + "'").toList();
            validation.reject("a source has exactly one of %s and %s"
                    .formatted(String.join(", ", keys.subList(0, keys.size() - 1)), keys.getLast()));
            return Optional.empty();
        }
        Map.Entry<Source.Kind, String> named =
                spec.names().entrySet().iterator().next();
        if (named.getKey() == Source.Kind.GENERAL) {
            return builtIns.groups().stream()
                    .filter(group -> group.name().equals(named.getValue()))
                    .findFirst()
                    .map(OperationProvider.class::cast);
        }
        return ResourceKind.ofSource(named.getKey())
                .flatMap(kind ->
                        resources.refer(kind, named.getValue(), server, edit.editor(), validation.at(kind.toString())))
                .map(OperationProvider.class::cast);
    }

    /** Which of two clashing tools has the suffix depends on which came first. {@code portable} writes that down if need be, and what is held back. */
    List<SourceSpec> describe(Server server, ResourceForm.DelegatorNames delegators, boolean portable) {
        boolean pin = portable
                && !ToolNameAssigner.comesOutTheSameAnew(
                        server, resources.sources(server.organizationId(), server.delegations()));
        return each(
                server,
                (held, source) -> SourceSpec.of(
                        source.source(),
                        delegators.name(held.addedBy()),
                        pin ? held.pinned(server.type) : held.choice(),
                        portable ? held.heldBackForExport(source) : List.of()));
    }

    List<Status> inspect(Server server, MemberDirectory directory) {
        return each(server, (held, source) -> {
            long seen = held.seenAmong(held.choice().select(source.operations()), source).stream()
                    .filter(source::lists)
                    .count();
            List<ServedTool> tools = held.tools(source, directory.activeMember(held.addedBy())).stream()
                    .map(tool -> new ServedTool(
                            tool.name(),
                            tool.operation().name(),
                            tool.operation().writes()))
                    .toList();
            State state = !source.isActive() ? State.INACTIVE : tools.size() < seen ? State.ACCESS_LOST : State.SERVING;
            return new Status(
                    source.source().kind(),
                    source.name(),
                    source.id(),
                    directory.handle(held.addedBy()),
                    state,
                    tools,
                    held.heldBack(source),
                    held.changed(source));
        });
    }

    private <T> List<T> each(Server server, BiFunction<ServerSource, OperationProvider, T> view) {
        Map<UUID, OperationProvider> sources = resources.sources(server.organizationId(), server.delegations());
        return server.sources.stream()
                .map(held -> view.apply(held, requireNonNull(sources.get(held.resourceId()))))
                .toList();
    }
}
