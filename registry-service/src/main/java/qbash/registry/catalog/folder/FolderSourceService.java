package qbash.registry.catalog.folder;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.memory.FolderSourceApi;
import qbash.contracts.operation.Target;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Urls;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.account.connector.ConnectorPolicy;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.resource.Schedule;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;

/** Decides, before each sync, whether a source may be read. */
@Singleton
class FolderSourceService {
    private final ResourceRepository resources;
    private final MemberRepository members;
    private final ConnectorPolicy connectors;

    FolderSourceService(ResourceRepository resources, MemberRepository members, ConnectorPolicy connectors) {
        this.resources = resources;
        this.members = members;
        this.connectors = connectors;
    }

    @Transactional
    List<FolderSourceApi.Plan> plans(FolderKey key) {
        return resources.byId(Folder.class, key.organizationId(), key.folderId()).stream()
                .flatMap(folder -> folder.sources().stream().map(source -> plan(folder, source)))
                .toList();
    }

    private FolderSourceApi.Plan plan(Folder folder, StoredSource source) {
        Delegation lent = source.account();
        Caller caller = new Caller(folder.organizationId(), lent == null ? folder.ownerId() : lent.delegatorId());
        Optional<Member> member = members.find(caller);
        Optional<FolderSourceApi.Account> account = Optional.ofNullable(lent)
                .flatMap(held -> resources.byId(Account.class, folder.organizationId(), held.resourceId()))
                .filter(found -> member.isPresent() && mayReadAll(member.get(), found))
                .flatMap(found -> found.servableBy(member).stream()
                        .flatMap(operation -> found.target(operation) instanceof Target.Http http
                                ? Stream.of(new FolderSourceApi.Account(found.source(), http.baseUrl()))
                                : Stream.empty())
                        .findFirst());
        String refusal = null;
        if (lent != null && account.isEmpty()) {
            refusal =
                    "Its account is not connected, or whoever chose it has lost the access. Connect it, or name yourself as the source's bound_by.";
        } else if (member.isEmpty()) {
            refusal = "The folder's owner has been deactivated. Give the folder to someone else.";
        } else if (source.spec()
                .address()
                .flatMap(Urls::parse)
                .filter(url -> !connectors.of(folder.organizationId()).allowsHost(Urls.host(url)))
                .isPresent()) {
            refusal = "This organization's administrators do not allow its host.";
        }
        return new FolderSourceApi.Plan(source.spec(), caller, account.orElse(null), nextSync(source.spec()), refusal);
    }

    /** A sync sends what requests it needs, so an account's choice of operations cannot limit it. */
    static boolean mayReadAll(Member member, Account account) {
        return account.allows(member, Permission.EDIT)
                || (account.allows(member, Permission.USE)
                        && account.operations().stream()
                                .anyMatch(operation -> !operation.supervised()
                                        && account.target(operation) instanceof Target.Http http
                                        && http.template()
                                                .path("method")
                                                .asText()
                                                .equals("GET")
                                        && !http.template().has("path")));
    }

    static @Nullable Instant nextSync(FolderSource source) {
        return source.schedule() == null ? null : new Schedule(source.schedule(), ZoneOffset.UTC).next(Instant.now());
    }
}
