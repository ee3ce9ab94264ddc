package qbash.contracts.signin;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Optional;
import qbash.contracts.credential.TokenMessages.Issued;
import qbash.contracts.packages.Consent;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;
import qbash.contracts.signin.SignInMessages.Acceptance;
import qbash.contracts.signin.SignInMessages.DescendantsNote;
import qbash.contracts.signin.SignInMessages.GrantNote;
import qbash.contracts.signin.SignInMessages.Person;
import qbash.contracts.signin.SignInMessages.PersonLookup;
import qbash.contracts.signin.SignInMessages.ProviderSignIn;
import qbash.contracts.signin.SignInMessages.ServerLookup;
import qbash.contracts.signin.SignInMessages.SessionNote;

/** What the token service asks and reports while people sign in. */
@ServedBy(Service.REGISTRY)
@Path("/internal/people")
@CalledBy(Service.TOKEN)
@Idempotent
public interface PeopleApi {
    @POST
    @Path("/find")
    Optional<Person> find(PersonLookup wanted);

    @POST
    @Path("/arrivals")
    Optional<Person> receive(ProviderSignIn signIn);

    /** The identity provider no longer vouches for someone. False if they stay active somewhere, as its last administrator. */
    @POST
    @Path("/deactivations")
    Boolean deactivate(PersonLookup person);

    /** Undoes {@link #deactivate}, and nothing that an administrator did. */
    @POST
    @Path("/reactivations")
    void reactivate(PersonLookup person);

    @POST
    @Path("/acceptances")
    void accept(Acceptance acceptance);

    @POST
    @Path("/server")
    Optional<SignInMessages.Server> server(ServerLookup wanted);

    @POST
    @Path("/consent")
    Consent consent(SignInMessages.ConsentLookup wanted);

    @POST
    @Path("/servers")
    List<SignInMessages.Server> servers(Caller member);

    @POST
    @Path("/grants")
    void note(GrantNote note);

    @POST
    @Path("/descendants")
    void note(DescendantsNote note);

    @POST
    @Path("/sessions")
    void note(SessionNote note);

    @POST
    @Path("/second-factors")
    void note(SignInMessages.SecondFactorNote note);

    /** Frees a person's email address for someone else. False if they are still a member of some organization. */
    @POST
    @Path("/address-releases")
    Boolean releaseAddress(PersonLookup person);

    @POST
    @Path("/keys")
    Issued issueKey(SignInMessages.KeyRequest request);
}
