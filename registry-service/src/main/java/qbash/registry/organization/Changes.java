package qbash.registry.organization;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.function.Consumer;
import java.util.function.Function;
import org.hibernate.Session;
import qbash.common.cache.FreshCache;
import qbash.common.internal.Caller;

/** The one way to change an organization's resources or access. Changes to one organization take turns. */
@Singleton
public class Changes {
    private final Session session;
    private final Members members;

    Changes(Session session, Members members) {
        this.session = session;
        this.members = members;
    }

    /** Returns once every gateway's next call is sure to see the change. */
    public <T> T commit(Caller caller, Function<Member, T> change) {
        T result = QuarkusTransaction.requiringNew().call(() -> change.apply(begin(caller)));
        FreshCache.outlast();
        return result;
    }

    /** Makes the change and rolls it back, to learn whether it would be refused. */
    public void rehearse(Caller caller, Consumer<Member> change) {
        QuarkusTransaction.begin();
        try {
            change.accept(begin(caller));
        } finally {
            QuarkusTransaction.rollback();
        }
    }

    private Member begin(Caller caller) {
        session.createNativeMutationQuery("update organization set version = version + 1 where id = :id")
                .setParameter("id", caller.organizationId())
                .executeUpdate();
        return members.require(caller);
    }
}
