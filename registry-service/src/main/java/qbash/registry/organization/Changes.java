package qbash.registry.organization;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.redis.datasource.ReactiveRedisDataSource;
import io.quarkus.redis.datasource.pubsub.ReactivePubSubCommands;
import jakarta.inject.Singleton;
import java.util.function.Function;
import org.hibernate.Session;
import org.jboss.logging.Logger;
import qbash.common.cache.FreshCache;
import qbash.common.internal.Caller;
import qbash.common.operation.ToolPackage;

/** The one way to change an organization's resources or access. Changes to one organization take turns. */
@Singleton
public class Changes {
    private static final Logger LOG = Logger.getLogger(Changes.class);

    private final Session session;
    private final Members members;
    private final ReactivePubSubCommands<String> redis;

    Changes(Session session, Members members, ReactiveRedisDataSource redis) {
        this.session = session;
        this.members = members;
        this.redis = redis.pubsub(String.class);
    }

    /** Returns once every gateway's next call is sure to see the change. */
    public <T> T commit(Caller caller, Function<Member, T> change) {
        T result = QuarkusTransaction.requiringNew().call(() -> change.apply(begin(caller)));
        FreshCache.outlast();
        redis.publish(ToolPackage.CHANGED_CHANNEL, caller.organizationId().toString())
                .subscribe()
                .with(
                        _ -> {},
                        failure -> LOG.debug("No notice was sent; gateways will find the change by polling", failure));
        return result;
    }

    /** Makes the change and rolls it back, to learn what it would do. */
    public <T> T rehearse(Caller caller, Function<Member, T> change) {
        QuarkusTransaction.begin();
        try {
            return change.apply(begin(caller));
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
