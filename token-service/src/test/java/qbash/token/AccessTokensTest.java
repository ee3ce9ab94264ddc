package qbash.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.common.credential.TokenMessages.Identity;
import qbash.common.credential.TokenMessages.Issue;
import qbash.common.credential.TokenMessages.Issued;
import qbash.common.credential.TokenMessages.Reach;
import qbash.common.credential.TokenMessages.Revoke;
import qbash.common.credential.TokenMessages.TokenHash;
import qbash.common.credential.Tokens;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.testing.InternalCalls;

@QuarkusTest
@QuarkusTestResource(TokenServers.class)
class AccessTokensTest {
    private final Caller owner = new Caller(UUID.randomUUID(), UUID.randomUUID());
    private final UUID server = UUID.randomUUID();

    @Test
    void aTokenNamesItsOwnerAndServerAndIsNeverShownAgain() {
        Issued issued = issue();

        assertThat(InternalCalls.read(identify(issued), Identity.class)).isEqualTo(new Identity(owner, server));
        list(new Reach(owner.organizationId(), null))
                .body("name", contains("laptop"))
                .body(not(containsString(issued.token())));
    }

    @Test
    void onlyThoseWhoseReachItIsInSeeOrRevokeIt() {
        Issued issued = issue();
        for (Reach outside :
                List.of(new Reach(UUID.randomUUID(), null), new Reach(owner.organizationId(), UUID.randomUUID()))) {
            list(outside).body("", empty());
            revoke(outside, issued).statusCode(404);
        }
        identify(issued).statusCode(200);

        revoke(new Reach(owner.organizationId(), owner.personId()), issued).statusCode(204);

        identify(issued).statusCode(401);
    }

    @ParameterizedTest
    @CsvSource({
        "GATEWAY, /internal/tokens/issue",
        "GATEWAY, /internal/secrets",
        "GATEWAY, /internal/connectors/discover",
        "REGISTRY, /internal/invocations"
    })
    void aServiceKeyOpensOnlyItsOwnRoutes(Service caller, String path) {
        InternalCalls.post(caller, path, Map.of()).statusCode(403).body("code", equalTo("service_key_refused"));
    }

    private Issued issue() {
        return InternalCalls.read(
                InternalCalls.post(Service.REGISTRY, "/internal/tokens/issue", new Issue(owner, server, "laptop")),
                Issued.class);
    }

    private static ValidatableResponse identify(Issued issued) {
        return InternalCalls.post(
                Service.GATEWAY, "/internal/tokens/identify", new TokenHash(Tokens.hash(issued.token())));
    }

    private static ValidatableResponse list(Reach reach) {
        return InternalCalls.post(Service.REGISTRY, "/internal/tokens/list", reach);
    }

    private static ValidatableResponse revoke(Reach reach, Issued issued) {
        return InternalCalls.post(Service.REGISTRY, "/internal/tokens/revoke", new Revoke(reach, issued.id(), null));
    }
}
