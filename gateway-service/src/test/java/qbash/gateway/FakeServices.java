package qbash.gateway;

import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import qbash.contracts.connector.ApprovalApi;
import qbash.contracts.connector.ApprovalMessages;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.connector.ConnectorApi;
import qbash.contracts.connector.ConnectorCall;
import qbash.contracts.credential.AccessTokenApi;
import qbash.contracts.credential.Authentication;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.credential.Tokens;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderOperationApi;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.RunMode;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.PackageApi;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.run.LogPage;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.runtime.cache.FreshCache;
import qbash.runtime.concurrent.Blocking;
import qbash.testing.FakeService;
import qbash.testing.InternalCalls;
import qbash.testing.mcp.McpServer;

/** The registry, the token service and the memory service, which answer from each test's {@link ServerFixture}. */
@Singleton
class FakeServices {
    final FakeService registry = new FakeService(Service.REGISTRY);
    final FakeService tokenService = new FakeService(Service.TOKEN);
    final FakeService memory = new FakeService(Service.MEMORY);

    /** From the first test on, since some warnings are given only once. */
    final List<String> gatewayLog = new CopyOnWriteArrayList<>();

    private final Logger logger = Logger.getLogger("qbash.gateway");
    private final List<ServerFixture> servers = new CopyOnWriteArrayList<>();
    private final Map<String, TokenMessages.Identity> identities = new ConcurrentHashMap<>();
    private final Map<String, Supplier<Admission>> attempts = new ConcurrentHashMap<>();

    FakeServices() {
        logger.addHandler(new StreamHandler() {
            @Override
            public void publish(LogRecord record) {
                gatewayLog.add(record.getMessage());
            }
        });
        serveAdmissions();
        serveRuns();
        serveCalls();
    }

    /** In an organization of its own. */
    ServerFixture newServer() {
        return newServer(new Caller(UUID.randomUUID(), UUID.randomUUID()));
    }

    ServerFixture newServer(Caller owner) {
        servers.add(new ServerFixture(this, owner));
        return servers.getLast();
    }

    /** A token for one server, or with none a platform key. */
    String issue(Caller person, UUID serverId) {
        return issue(person, serverId, TokenLimits.NONE);
    }

    String issue(Caller person, UUID serverId, TokenLimits limits) {
        String token = Tokens.generate("");
        Authentication kind = serverId == null ? Authentication.PLATFORM_KEY : Authentication.SERVER_TOKEN;
        identities.put(
                Tokens.hash(token),
                new TokenMessages.Identity(person, kind, UUID.randomUUID(), serverId, limits, TokenLineage.NONE, null));
        return token;
    }

    /** The token of a run's attempt, whose bindings are the server's tools. */
    String issueForAttempt(ServerFixture server, boolean preview) {
        String token = Tokens.generate("");
        CallingRun running = new CallingRun(new Attempt(server.startRun().start.runId(), 1), 0, preview, false);
        attempts.put(
                Tokens.hash(token),
                () -> new Admission(server.owner, server.key(PackageKey.Kind.BINDINGS), running, null));
        return token;
    }

    /** The token of the attempt at a snippet that this client has sent. */
    String issueForSnippet(ServerFixture server, McpServer client) {
        String token = Tokens.generate("");
        UUID senderId = identities.get(Tokens.hash(client.token())).tokenId();
        CallingRun running = new CallingRun(new Attempt(server.startRun().start.runId(), 1), 0, false, false, senderId);
        attempts.put(
                Tokens.hash(token),
                () -> new Admission(server.owner, server.key(PackageKey.Kind.SERVER), running, null));
        return token;
    }

    /** Returns once the gateway is sure to refuse it. */
    void revoke(String token) {
        identities.remove(Tokens.hash(token));
        Blocking.sleep(FreshCache.TRUST);
    }

    private void serveAdmissions() {
        tokenService.answer(
                AccessTokenApi.class,
                AccessTokenApi::identify,
                (TokenMessages.TokenHash token) -> lookUp(identities, token, ErrorCode.UNAUTHENTICATED));
        registry.answer(
                PackageApi.class,
                PackageApi::admitToBindings,
                (TokenMessages.TokenHash token) ->
                        lookUp(attempts, token, ErrorCode.LEASE_LOST).get());
        tokenService.answer(
                AccessTokenApi.class,
                AccessTokenApi::identifyAgain,
                (TokenMessages.TokenId token) -> identities.values().stream()
                        .filter(identity -> identity.tokenId().equals(token.id()))
                        .findFirst()
                        .orElseThrow(() -> new QbashException(ErrorCode.UNAUTHENTICATED, "This token is not valid.")));
        registry.answer(
                PackageApi.class,
                PackageApi::admitToServer,
                (Admission.ToServer wanted) -> admit(wanted.caller(), wanted.slug()));
        registry.answer(
                PackageApi.class,
                PackageApi::admitToServerByApi,
                (Admission.ToServerByApi wanted) -> admit(wanted.caller(), wanted.server()));
        registry.answer(
                PackageApi.class,
                PackageApi::resolve,
                (PackageKey key) -> server(server -> server.id.equals(key.id())).definition());
    }

    private void serveRuns() {
        registry.answer(RunApi.class, RunApi::start, (RunMessages.Start start) -> {
            ServerFixture server = server(candidate -> start.taskId().equals(candidate.task.id()));
            FakeRun run = new FakeRun(start);
            server.onStart.accept(run);
            server.runs.add(run);
            return run.view();
        });
        registry.answer(RunApi.class, RunApi::startSnippet, (RunMessages.StartSnippet start) -> {
            FakeRun run = new FakeRun(new RunMessages.Start(
                    start.runId(),
                    start.context(),
                    UUID.randomUUID(),
                    null,
                    Json.object(),
                    RunMode.CODE,
                    null,
                    null,
                    null));
            run.succeed("done");
            server(candidate -> candidate.id.equals(start.context().serverId()))
                    .runs
                    .add(run);
            return run.view();
        });
        registry.answer(
                RunApi.class,
                RunApi::finishedAmong,
                (RunMessages.RunIds awaited) ->
                        new RunMessages.RunIds(runs().filter(run -> run.status().isFinal())
                                .map(run -> run.start.runId())
                                .filter(awaited.ids()::contains)
                                .toList()));
        registry.answer(RunApi.class, RunApi::allowWrite, (RunMessages.Write write) -> {
            ServerFixture server = server(candidate -> candidate.runs.stream()
                    .anyMatch(run -> run.start.runId().equals(write.attempt().runId())));
            server.recordedWrites.add(write);
            // Only a preview's write comes with its arguments.
            return new RunMessages.WriteDecision(write.arguments() != null);
        });
        registry.serve("/api/v1/runs/", http -> {
            String path = http.getRequestURI().getPath();
            FakeRun run = runs().filter(candidate -> path.contains(candidate.id()))
                    .findFirst()
                    .orElseThrow(RunView::notFound);
            if (path.endsWith("/stop")) {
                run.stop();
            }
            return path.endsWith("/logs")
                    ? new LogPage(List.of(), 0, run.status(), run.status().isFinal())
                    : run.view();
        });
    }

    private void serveCalls() {
        memory.answer(
                FolderOperationApi.class,
                FolderOperationApi::invoke,
                (Invocation call) -> serverOf(call).answer(call));
        tokenService.serve(ConnectorApi.CALLS, http -> {
            Invocation call = Json.read(http.getRequestBody().readAllBytes(), ConnectorCall.class)
                    .invocation();
            CallExecution.Answer answer = CallExecution.Answer.of(serverOf(call).answer(call));
            return new ConnectorCall.Event(
                    null, execution(call, CallExecution.Status.RUNNING).ended(answer));
        });
        registry.answer(ApprovalApi.class, ApprovalApi::hold, (ApprovalMessages.Hold hold) -> {
            serverOf(hold.call()).heldCalls.add(hold.call());
            return execution(hold.call(), CallExecution.Status.AWAITING_APPROVAL);
        });
        registry.serve(InternalCalls.path(ApprovalApi.class, "claim"), _ -> List.of());
    }

    private static <T> T lookUp(Map<String, T> byHash, TokenMessages.TokenHash token, ErrorCode otherwise) {
        return Optional.ofNullable(byHash.get(token.hash()))
                .orElseThrow(() -> new QbashException(otherwise, "This token is not valid."));
    }

    private Admission admit(Caller caller, String slug) {
        return new Admission(
                caller, server(server -> server.slug.equals(slug)).key(PackageKey.Kind.SERVER), null, null);
    }

    private static CallExecution execution(Invocation call, CallExecution.Status status) {
        return new CallExecution(
                CallExecution.newId(), call.source().id(), call.operation(), status, Instant.now(), null);
    }

    private ServerFixture serverOf(Invocation call) {
        return server(server -> List.of(server.folder, server.account).contains(call.source()));
    }

    private ServerFixture server(Predicate<ServerFixture> wanted) {
        return servers.stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "There is no such server."));
    }

    private Stream<FakeRun> runs() {
        return servers.stream().flatMap(server -> server.runs.stream());
    }

    @PreDestroy
    void close() {
        Stream.of(registry, tokenService, memory).forEach(FakeService::close);
    }
}
