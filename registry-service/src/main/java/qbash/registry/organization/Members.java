package qbash.registry.organization;

import jakarta.inject.Singleton;
import jakarta.persistence.Tuple;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;

/** Who belongs to which organization. */
@Singleton
public class Members {
    private final Session session;

    Members(Session session) {
        this.session = session;
    }

    public Member require(@Nullable Caller caller) {
        return Optional.ofNullable(caller)
                .flatMap(this::find)
                .orElseThrow(() ->
                        new QbashException(ErrorCode.UNAUTHENTICATED, "You are not a member of this organization."));
    }

    public Optional<Member> find(Caller caller) {
        return session.createNativeQuery("""
                        select m.role, o.version from member m join organization o on o.id = m.organization_id
                        where m.organization_id = :organization and m.person_id = :person
                        """, Tuple.class)
                .setParameter("organization", caller.organizationId())
                .setParameter("person", caller.personId())
                .uniqueResultOptional()
                .map(row -> new Member(
                        caller.organizationId(),
                        caller.personId(),
                        Member.Role.valueOf(row.get(0, String.class)),
                        row.get(1, Long.class)));
    }

    /** The installation's longest-standing administrator, made together with an organization if there is none. */
    @Transactional
    public Caller firstAdministrator() {
        session.createNativeMutationQuery("lock table member in share row exclusive mode")
                .executeUpdate();
        return session.createNativeQuery("""
                        select organization_id, person_id from member
                        where role = 'ADMINISTRATOR' order by created_at limit 1
                        """, Caller.class)
                .uniqueResultOptional()
                .orElseGet(() -> add(createOrganization("Default"), "Administrator", Member.Role.ADMINISTRATOR));
    }

    @Transactional
    public UUID createOrganization(String name) {
        return session.createNativeQuery(
                        "insert into organization (id, name) values (gen_random_uuid(), :name) returning id",
                        UUID.class)
                .setParameter("name", name)
                .getSingleResult();
    }

    @Transactional
    public Caller add(UUID organizationId, String name, Member.Role role) {
        return session.createNativeQuery("""
                        with added as (insert into person (id, name) values (gen_random_uuid(), :name) returning id)
                        insert into member (organization_id, person_id, role) select :organization, id, :role from added
                        returning organization_id, person_id
                        """, Caller.class)
                .setParameter("name", name)
                .setParameter("organization", organizationId)
                .setParameter("role", role.name())
                .getSingleResult();
    }
}
