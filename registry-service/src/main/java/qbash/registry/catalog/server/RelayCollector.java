package qbash.registry.catalog.server;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.McpContents;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Relay;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.identity.organization.Member;

/** Gathers a server's tools, and the resources and prompts that go with them, a source at a time. */
public final class RelayCollector {
    private final List<Relay> relays = new ArrayList<>();
    private final Set<String> takenViews = new HashSet<>();

    /** Returns the tools that the source gives now. */
    public List<Tool> add(ServerSource held, OperationProvider provider, Optional<Member> adder) {
        Map<String, String> servedAs = new HashMap<>();
        List<Tool> tools = held.tools(provider, adder).stream()
                .map(tool -> AppViews.of(tool.operation())
                        .map(uri -> new Tool(
                                tool.name(),
                                tool.source(),
                                AppViews.moved(
                                        tool.operation(), servedAs.computeIfAbsent(uri, _ -> claim(uri, provider))),
                                tool.target()))
                        .orElse(tool))
                .toList();
        ToolChoice choice = held.choice();
        boolean delegated = provider.isActive()
                && adder.filter(member -> provider.allows(member, Permission.USE))
                        .isPresent();
        if (delegated
                && provider.source().kind() != Source.Kind.APP
                && (choice.resources() || choice.prompts() || !servedAs.isEmpty())) {
            McpContents all = choice.eachCaller() ? provider.contents().withoutResources() : provider.contents();
            Source account = provider.source().asCallerIf(choice.eachCaller());
            relays.add(new Relay(
                    new Source(Source.Kind.CONTENTS, account.id(), account.name(), account.acts()),
                    choice.prefix(),
                    new McpContents(
                            choice.resources() ? all.resources() : List.of(),
                            choice.resources() ? all.templates() : List.of(),
                            choice.prompts() ? all.prompts() : List.of()),
                    choice.resources(),
                    servedAs.entrySet().stream().collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey))));
        }
        return tools;
    }

    public void add(Relay relay) {
        relays.add(relay);
    }

    /** Two upstreams may each have a view of their own at one URI. */
    private String claim(String uri, OperationProvider provider) {
        return takenViews.add(uri) ? uri : uri.replaceFirst("^ui://", "ui://" + provider.id() + "/");
    }

    public List<Relay> all() {
        return relays;
    }
}
