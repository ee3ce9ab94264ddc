package qbash.registry.tools.connector;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.connector.ConnectorMessages.Connecting;
import qbash.contracts.json.Json;
import qbash.contracts.packages.ServerArea;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;
import qbash.runtime.http.PublicAddress;

/** Tells a person how to connect a service, and then how to reach it from their client. */
@Singleton
class ConnectorRequestTool implements ToolHandlerGroup {
    private static final JsonNode CLIENT_STEPS = Json.resource(ConnectorRequestTool.class, "clients.json");

    record Request(String provider, Optional<String> client) {}

    record Instructions(
            String provider,
            Provider.Status status,
            String url,
            List<String> steps,
            boolean clientNeeded,
            String next) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final ProviderFinder providers;
    private final PublicAddress address;

    ConnectorRequestTool(
            MemberRepository members, ResourceRepository resources, ProviderFinder providers, PublicAddress address) {
        this.members = members;
        this.resources = resources;
        this.providers = providers;
        this.address = address;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(BuiltInTool.of("request_connector", Request.class, this::request));
    }

    @Transactional
    Instructions request(BuiltInCall call, Request arguments) {
        Member member = members.require(call.caller());
        Provider provider = providers.require(member, arguments.provider());
        String url = address.resolve(page(provider, member));
        Optional<Account> working = provider.accounts().stream()
                .filter(account -> Provider.statusOf(account) == Provider.Status.CONNECTED)
                .findFirst();
        String source = "{account: %s}"
                .formatted(working.map(account -> Json.text(account.name())).orElse("NAME"));
        Optional<Resource> here = Optional.ofNullable(call.context().serverId()).flatMap(resources::findByIdOptional);
        List<String> steps = new ArrayList<>();
        steps.add(working.map(account ->
                        "The account '%s' is connected already, and tasks can use it.".formatted(account.name()))
                .orElse("Open %s and connect %s. Any key is entered there, never in this conversation."
                        .formatted(url, provider.name())));
        steps.add(here.map(
                        server -> "Have an editor of the server '%s' add %s to its sources. Its tools then appear here."
                                .formatted(server.key(), source))
                .orElse(
                        "To call its tools from this client, make a custom server in qbash that has %s among its sources."
                                .formatted(source)));
        arguments
                .client()
                .map(CLIENT_STEPS::path)
                .ifPresent(guide ->
                        steps.add(here.isPresent() ? guide.path("refresh").asText() : stepsToAdd(guide)));
        boolean clientNeeded = arguments.client().isEmpty();
        return new Instructions(
                provider.id(),
                provider.status(),
                url,
                steps,
                clientNeeded,
                clientNeeded
                        ? "Ask the person which client they are using, and call again with it for the last step."
                        : "Give the person these steps.");
    }

    private String stepsToAdd(JsonNode guide) {
        Stream<String> rest = Stream.of("command", "json", "sign_in")
                .filter(guide::has)
                .map(guide::get)
                .map(part -> part.isTextual() ? part.asText() : Json.text(part));
        String steps = Stream.concat(guide.path("steps").valueStream().map(JsonNode::asText), rest)
                .collect(Collectors.joining("\n"))
                .replace("URL", address.resolve(ServerArea.EXECUTION.path("SLUG")));
        return guide.has("hosted") ? steps + "\nThat address must be public, with HTTPS." : steps;
    }

    /** An account that has stopped working is mended, if the member can, and not made again. */
    private static String page(Provider provider, Member member) {
        Optional<Account> managed = provider.accounts().stream()
                .filter(account -> account.allows(member, Permission.EDIT))
                .findFirst();
        if (provider.inCatalog() && (managed.isEmpty() || provider.status() == Provider.Status.CONNECTED)) {
            return "/connect/new?organization=%s&connector=%s".formatted(member.organizationId(), provider.id());
        }
        return Connecting.pathTo(managed.orElse(provider.accounts().getFirst()).id(), managed.isEmpty());
    }
}
