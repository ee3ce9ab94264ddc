package qbash.registry.execution.calllog;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.packages.Preset;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.RequestValidator;
import qbash.runtime.http.PublicAddress;

/** Reads a server's calls. Its editors see everyone's, and its other users their own. Administrators stand for the official server's editors. */
@Singleton
@Transactional
class CallLogService {
    record Call(
            UUID id,
            String caller,
            String authentication,
            @Nullable UUID tokenId,
            String tool,
            Instant startedAt,
            long durationMs,
            String status,
            List<String> argumentNames,
            long responseBytes,
            @Nullable String errorCode,
            @Nullable String error,
            @Nullable UUID executionId,
            @Nullable String runUrl,
            @Nullable String address,
            @Nullable JsonText firedChecks) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final CallLogSettings settings;
    private final PublicAddress address;
    private final CallLogRepository calls;

    CallLogService(
            MemberRepository members,
            ResourceRepository resources,
            CallLogSettings settings,
            PublicAddress address,
            CallLogRepository calls) {
        this.members = members;
        this.resources = resources;
        this.settings = settings;
        this.address = address;
        this.calls = calls;
    }

    Results<Call> list(Caller caller, CallFilter filter, Paging paging) {
        MemberDirectory directory = members.directory(caller);
        return paging.page(
                calls.findNewest(search(directory, filter), paging),
                row -> new CallLogRepository.Position(row.startedAt(), row.id()),
                row -> call(row, directory));
    }

    List<CallLogRepository.ToolStats> stats(Caller caller, CallFilter filter) {
        return calls.sumByTool(search(members.directory(caller), filter));
    }

    List<CallLogRepository.Period> series(Caller caller, CallFilter filter, int minutes) {
        return calls.sumByPeriod(search(members.directory(caller), filter), minutes);
    }

    private CallLogRepository.Search search(MemberDirectory directory, CallFilter filter) {
        Member reader = directory.reader();
        Resource server = filter.server == null ? null : resources.requireServerOrApp(reader, filter.server);
        List<UUID> memberIds = filter.caller == null ? null : directory.everKnownAs(filter.caller);
        if (!(server == null ? reader.isAdministrator() : server.allows(reader, Permission.EDIT))) {
            memberIds =
                    memberIds == null || memberIds.contains(reader.personId()) ? List.of(reader.personId()) : List.of();
        }
        Instant oldest = Instant.now().minus(settings.retention());
        return new CallLogRepository.Search(
                server == null ? Preset.OFFICIAL.idIn(reader.organizationId()) : server.id(),
                Optional.ofNullable(filter.address).flatMap(Preset::at).orElse(null),
                memberIds,
                filter.tool,
                filter.status,
                filter.since == null
                        ? oldest
                        : Collections.max(List.of(oldest, RequestValidator.time("since", filter.since))),
                filter.until == null ? null : RequestValidator.time("until", filter.until));
    }

    private Call call(CallLogRepository.Row row, MemberDirectory directory) {
        return new Call(
                row.id(),
                directory.handle(row.memberId()),
                row.authentication(),
                row.tokenId(),
                row.tool(),
                row.startedAt(),
                row.durationMs(),
                row.status(),
                List.of(row.argumentNames()),
                row.responseBytes(),
                row.errorCode(),
                row.error(),
                row.executionId(),
                row.executionId() == null ? null : address.resolve("/api/v1/runs/" + row.executionId()),
                row.preset() == null
                        ? null
                        : Json.convert(Json.tree(row.preset()), Preset.class).path(),
                row.firedChecks() == null ? null : new JsonText(row.firedChecks()));
    }
}
