package qbash.registry.execution.usage;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.file.FileService;
import qbash.registry.identity.member.OrganizationSettings;
import qbash.registry.identity.organization.Caps;
import qbash.registry.identity.organization.MemberRepository;

/** An organization's caps, and how near it is to them. */
@Singleton
@Transactional
class CapService {

    record Standing(Caps caps, long modelTokensThisMonth, long storedFileBytes) {}

    private final MemberRepository members;
    private final OrganizationSettings organizations;
    private final ModelUsageRepository models;
    private final FileService files;

    CapService(
            MemberRepository members,
            OrganizationSettings organizations,
            ModelUsageRepository models,
            FileService files) {
        this.members = members;
        this.organizations = organizations;
        this.models = models;
        this.files = files;
    }

    Standing read(Caller caller) {
        UUID id = members.require(caller).requireAdministrator().organizationId();
        return new Standing(organizations.caps(id), models.tokensThisMonth(id), files.bytesOf(id));
    }

    /** A call that is under way when the cap is reached goes on, so a month can end a little over it. */
    void requireModelTokens(UUID organizationId) {
        Long cap = organizations.caps(organizationId).monthlyModelTokens();
        if (cap != null && models.tokensThisMonth(organizationId) >= cap) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The organization has used its %d model tokens for this month. An administrator can raise monthly_model_tokens."
                            .formatted(cap));
        }
    }
}
