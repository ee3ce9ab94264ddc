package qbash.token.inbound.signin;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import qbash.contracts.service.Caller;
import qbash.runtime.storage.Sql;
import qbash.token.outbound.vault.Deletion;

@Singleton
@Transactional
class PasswordRepository implements PanacheRepositoryBase<StoredPassword, StoredPassword.Key> {
    private final Sql sql;

    PasswordRepository(Sql sql) {
        this.sql = sql;
    }

    Map<UUID, String> hashesByOrganization(UUID personId) {
        return list("id.personId", personId).stream()
                .collect(Collectors.toMap(password -> password.id.organizationId(), password -> password.hash));
    }

    void save(UUID personId, List<UUID> organizationIds, String hash) {
        sql.update("""
                insert into password select unnest(?1), ?2, ?3
                on conflict (person_id, organization_id) do update set hash = excluded.hash
                """, organizationIds.toArray(UUID[]::new), personId, hash);
    }

    List<StoredPassword> withHash(UUID personId, String hash) {
        return list("id.personId = ?1 and hash = ?2", personId, hash);
    }

    /** Returns the organizations where the password had none. */
    List<UUID> addSecondFactor(UUID personId, String hash, UUID factorId) {
        return sql.list(
                UUID.class,
                "update password set second_factor_id = ?3 where person_id = ?1 and hash = ?2 and second_factor_id is null returning organization_id",
                personId,
                hash,
                factorId);
    }

    void addSecondFactor(Caller member, UUID factorId) {
        sql.update(
                "update password set second_factor_id = ?3 where person_id = ?1 and organization_id = ?2 and second_factor_id is null",
                member.personId(),
                member.organizationId(),
                factorId);
    }

    void removeSecondFactor(UUID personId, List<UUID> organizationIds) {
        update("secondFactorId = null where id.personId = ?1 and id.organizationId in ?2", personId, organizationIds);
    }

    void deleteOfMembers(@Observes Deletion deletion) {
        delete("id.organizationId = ?1 and id.personId in ?2", deletion.organizationId(), deletion.ids());
    }
}
