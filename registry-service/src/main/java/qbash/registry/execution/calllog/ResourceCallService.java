package qbash.registry.execution.calllog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;

/** Reads an account's queries, or the calls that a guardrail has fired on. Its managers see everyone's, and its other users their own. */
@Singleton
@Transactional
public class ResourceCallService {
    private final MemberRepository members;
    private final ResourceRepository resources;
    private final ResourceCallRepository calls;

    ResourceCallService(MemberRepository members, ResourceRepository resources, ResourceCallRepository calls) {
        this.members = members;
        this.resources = resources;
        this.calls = calls;
    }

    public Results<ObjectNode> list(Caller caller, ResourceKind kind, String reference, Paging paging) {
        MemberDirectory directory = members.directory(caller);
        Resource resource = resources.require(kind, directory.reader(), reference, Permission.USE);
        return paging.page(
                calls.findNewest(
                        resource.id(),
                        resource.allows(directory.reader(), kind.toDefine()) ? null : caller.personId(),
                        paging),
                row -> new CallLogRepository.Position(row.startedAt(), row.id()),
                row -> Json.object(row)
                        .remove(List.of("member_id", "details"))
                        .put("caller", directory.handle(row.memberId()))
                        .setAll(new JsonText(row.details()).read(ObjectNode.class)));
    }
}
