package qbash.registry;

import io.restassured.response.ValidatableResponse;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Source;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.PackageApi;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Child;
import qbash.contracts.run.LeaseMessages.ChildClaim;
import qbash.contracts.run.LeaseMessages.Claim;
import qbash.contracts.run.LeaseMessages.Finish;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.service.Service;
import qbash.testing.InternalCalls;

/** What a runner, and the gateway on its behalf, would ask of the registry. */
final class Runner {
    private Runner() {}

    static ValidatableResponse runner(String action, Object body) {
        return InternalCalls.post(Service.RUNNER, "/internal/leases/" + action, body);
    }

    static Lease claim(UUID id) {
        return InternalCalls.read(runner("claim", new Claim(id)), Lease.class);
    }

    static boolean isHeld(UUID id) {
        return InternalCalls.read(runner("claim", new Claim(id)), Lease.class) == null;
    }

    static Lease claimChild(Lease parent, UUID id) {
        return InternalCalls.read(runner("child", new ChildClaim(parent.attempt(), id)), Child.class)
                .lease();
    }

    /** Takes whatever other tests have left waiting. */
    static void drain() {
        boolean empty = false;
        while (!empty) {
            empty = isHeld(null);
        }
    }

    static ValidatableResponse finish(Lease lease, AttemptResult ending) {
        return runner("finish", new Finish(lease.attempt(), ending, 0, List.of(), Duration.ofSeconds(2)));
    }

    static ValidatableResponse write(Lease lease) {
        return InternalCalls.call(
                RunApi.class,
                api -> api.allowWrite(new RunMessages.Write(lease.attempt(), 4, "send on Mail", new JsonText("{}"))));
    }

    static ValidatableResponse admit(Lease lease) {
        return InternalCalls.call(
                PackageApi.class, api -> api.admitToBindings(new TokenMessages.TokenHash(Tokens.hash(lease.token()))));
    }

    /** What the attempt can call, as {@code operation on source}. What every run has, for its files, state and secrets, is left out. */
    static List<String> tools(Lease lease) {
        PackageKey key = InternalCalls.read(admit(lease), Admission.class).packageKey();
        return InternalCalls.read(InternalCalls.call(PackageApi.class, api -> api.resolve(key)), ToolPackage.class)
                .tools()
                .stream()
                .filter(tool -> !tool.source().equals(Source.FILES)
                        && !tool.name().matches("state_read|secrets_reveal|once_.*|sleep"))
                .map(tool -> tool.name() + " on " + tool.source().name())
                .toList();
    }
}
