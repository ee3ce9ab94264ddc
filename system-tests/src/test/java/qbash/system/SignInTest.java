package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.deploy.Part;
import qbash.system.deployment.LocalDeployment;

/** Passwords, links and sessions. */
class SignInTest {
    private static final String ANOTHER = "another long password";

    private final Installation qbash = Installation.shared();
    private final Visitor person = Visitor.invited(qbash);

    @ParameterizedTest
    @ValueSource(strings = {"oauth.ts", "oauth.py"})
    void anOfficialClientSignsInWithAPassword(String client) {
        BrowserClients.signInCallAndRefresh(client, qbash, person.email, "");
    }

    @Test
    void theFirstAdministratorChoosesAnAddressThroughTheOperatorsLink() {
        Visitor first = new Visitor(qbash, "first@example.com");
        if (qbash.deployment instanceof LocalDeployment local) {
            first.open(local.up().replaceFirst("(?s).*(http\\S+/sign-in/link\\S+).*", "$1"))
                    .then()
                    .statusCode(200);
        }
        first.open(qbash.deployment.asOperator("link"));

        first.submit("/sign-in/link", Map.of("email", person.email, "password", Visitor.PASSWORD))
                .then()
                .statusCode(409);
        first.submit("/sign-in/link", Map.of("email", " First@Example.com", "password", Visitor.PASSWORD))
                .then()
                .statusCode(303);

        first.signIn(Visitor.PASSWORD).then().statusCode(303);
        qbash.api(qbash.deployment.asOperator("key")).get("/me").then().body("email", equalTo("first@example.com"));
        if (qbash.deployment instanceof LocalDeployment local) {
            assertThat(local.up()).contains("Sign in at").doesNotContain("/link");
        }
    }

    @Test
    void aResetWorksOnceAndEndsTheOldPasswordAndItsSessions() {
        Visitor elsewhere = new Visitor(qbash, person.email);
        String replaced = person.link(qbash.api());
        String link = qbash.qbash("member", "link", person.email).succeeded().out();

        elsewhere.open(replaced).then().statusCode(404);
        elsewhere.choosePassword(link, "too short").then().statusCode(400).body(containsString("12 characters"));
        elsewhere.choosePassword(link, ANOTHER).then().statusCode(303);

        elsewhere.open(link).then().statusCode(404);
        assertThat(person.isSignedIn()).isFalse();
        person.signIn(Visitor.PASSWORD).then().statusCode(403);
        person.signIn(ANOTHER).then().statusCode(303);
    }

    @Test
    void linksAndSessionsExpire() {
        String link = person.link(qbash.api());

        for (String table : List.of("sign_in_link", "browser_session")) {
            qbash.sql(
                    Part.TOKEN,
                    "update %s set expires_at = now() where person_id = '%s'"
                            .formatted(
                                    table,
                                    qbash.api()
                                            .get("/members/{member}", person.email)
                                            .path("id")));
        }

        person.open(link).then().statusCode(404);
        assertThat(person.isSignedIn()).isFalse();
    }

    @Test
    void anotherOrganizationsAdministratorCannotResetTheirWayIn() {
        App app = App.registered(App.openServer());
        String key = qbash.api()
                .body(Map.of("name", "Second"))
                .post("/organizations")
                .path("token");

        qbash.api(key)
                .body(Map.of("email", person.email))
                .post("/members")
                .then()
                .statusCode(201);
        Visitor impostor = new Visitor(qbash, person.email);

        impostor.choosePassword(impostor.link(qbash.api(key)), ANOTHER).then().statusCode(303);

        impostor.open(app.authorizeUrl(Map.of())).then().statusCode(403).body(containsString("does not open"));
        person.open("/account").then().body(containsString("Default"), not(containsString("Second")));
        person.choosePassword(person.link(qbash.api(key)), Visitor.PASSWORD);
        person.open("/account").then().body(containsString("Default"), containsString("Second"));
    }

    @Test
    void guessingIsThrottledWithoutLockingTheOwnerOutOrTellingWhoExists() {
        for (Visitor guesser : List.of(new Visitor(qbash, person.email), new Visitor(qbash, "no-" + person.email))) {
            for (int guess = 0; guess < 10; guess++) {
                guesser.signIn("guess " + guess)
                        .then()
                        .statusCode(403)
                        .body(containsString("address or the password is wrong"));
            }
            guesser.signIn(Visitor.PASSWORD).then().statusCode(429);
        }

        person.signIn(Visitor.PASSWORD).then().statusCode(303);
    }

    @Test
    void theCookieIsNewAtSignInAndWorthlessAfterSignOut() {
        Visitor copy = new Visitor(qbash, person.email);
        person.cookies.clear();
        person.open("/sign-in");
        copy.cookies.putAll(person.cookies);
        person.submit("/sign-in", Map.of("email", person.email, "password", Visitor.PASSWORD));
        assertThat(copy.isSignedIn()).isFalse();

        copy.cookies.putAll(person.cookies);
        assertThat(copy.isSignedIn()).isTrue();
        person.open("/account");
        person.submit("/sign-out", Map.of());
        assertThat(copy.isSignedIn()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://elsewhere.example",
                "//elsewhere.example",
                "/\\elsewhere.example",
                "/a\r\nSet-Cookie: b=c"
            })
    void signingInNeverLeadsToAnotherSite(String next) {
        person.open("/sign-in?" + App.encode(Map.of("next", next))).then().header("Location", "/console/");
    }

    @Test
    void changingThePasswordNeedsTheOldOneAndSignsOtherBrowsersOut() {
        Visitor other = new Visitor(qbash, person.email);
        other.signIn(Visitor.PASSWORD);

        person.open("/account");
        person.submit("/account/password", Map.of("current", "wrong", "password", ANOTHER))
                .then()
                .statusCode(403);
        person.open("/account");
        person.submit("/account/password", Map.of("current", Visitor.PASSWORD, "password", ANOTHER))
                .then()
                .statusCode(200);

        assertThat(List.of(person.isSignedIn(), other.isSignedIn())).containsExactly(true, false);
    }

    @Test
    void aPersonMakesAndRevokesAKeyOnTheirAccountPage() {
        person.open("/account");

        String key =
                person.submit("/account/keys", Map.of()).asString().replaceFirst("(?s).*<code>(.*)</code>.*", "$1");

        qbash.api(key).get("/me").then().body("email", equalTo(person.email));

        person.submit("/account/keys/revoke", Map.of()).then().statusCode(303);

        qbash.api(key).get("/me").then().statusCode(401);
    }

    @Test
    void noPasswordOpensAnOrganizationThatItsPersonFoundsLater() {
        qbash.api()
                .body(Map.of("role", "administrator"))
                .patch("/members/{member}", person.email)
                .then()
                .statusCode(200);

        qbash.api(qbash.keyOf(person.email))
                .body(Map.of("name", "Private"))
                .post("/organizations")
                .then()
                .statusCode(201);

        person.open("/account").then().body(containsString("Default"), not(containsString("Private")));
    }

    @Test
    void anotherOrganizationsPasswordChangesNothingHere() {
        String key =
                qbash.api().body(Map.of("name", "Other")).post("/organizations").path("token");
        qbash.api(key)
                .body(Map.of("email", person.email))
                .post("/members")
                .then()
                .statusCode(201);
        new Visitor(qbash, person.email).choosePassword(person.link(qbash.api(key)), ANOTHER);

        person.open("/account");
        person.submit("/account/password", Map.of("current", ANOTHER, "password", "a third long password"))
                .then()
                .statusCode(403);

        assertThat(person.isSignedIn()).isTrue();
    }
}
