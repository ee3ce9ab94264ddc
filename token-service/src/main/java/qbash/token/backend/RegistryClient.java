package qbash.token.backend;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.common.credential.SignInMessages.Acceptance;
import qbash.common.credential.SignInMessages.Arrival;
import qbash.common.credential.SignInMessages.GrantNote;
import qbash.common.credential.SignInMessages.Person;
import qbash.common.credential.SignInMessages.PersonLookup;
import qbash.common.credential.SignInMessages.Server;
import qbash.common.credential.SignInMessages.ServerLookup;
import qbash.common.credential.TokenMessages.Issued;
import qbash.common.internal.Blocking;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceClient;
import qbash.common.internal.ServiceClients;

/** The registry, which alone knows who is a member and who has access. Call it outside any transaction: it may call back. */
@Singleton
public class RegistryClient {
    private final ServiceClient client;

    RegistryClient(ServiceClients clients) {
        this.client = clients.connect(Service.REGISTRY);
    }

    public Optional<Person> person(UUID id) {
        return ask("find", new PersonLookup(id, null), Person.class);
    }

    public Optional<Person> person(String email) {
        return ask("find", new PersonLookup(null, email), Person.class);
    }

    public Optional<Person> receive(Arrival arrival) {
        return ask("arrivals", arrival, Person.class);
    }

    public void accept(Acceptance acceptance) {
        Blocking.await(client.ask("/internal/people/acceptances", acceptance).send());
    }

    public Optional<Server> server(ServerLookup wanted) {
        return ask("server", wanted, Server.class);
    }

    public List<Server> servers(Caller member) {
        return List.of(ask("servers", member, Server[].class).orElseThrow());
    }

    public void note(GrantNote note) {
        Blocking.await(client.ask("/internal/people/grants", note).send());
    }

    public Issued issueKey(Caller member) {
        return ask("keys", member, Issued.class).orElseThrow();
    }

    private <T> Optional<T> ask(String route, Object question, Class<T> answer) {
        return Blocking.await(client.ask("/internal/people/" + route, question).receiveIfAny(answer));
    }
}
