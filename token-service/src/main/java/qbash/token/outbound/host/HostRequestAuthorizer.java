package qbash.token.outbound.host;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Map;
import qbash.contracts.connector.HostApi;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.hosting.StdioServer;
import qbash.contracts.json.Json;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.HostPattern;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.operation.HostSecret;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Urls;
import qbash.token.outbound.connector.openapi.GenericHttpApi;
import qbash.token.outbound.hosting.NetworkGrants;

/** Checks that a request goes where its sender may send one, and finds the credentials that it is entitled to. */
@Singleton
class HostRequestAuthorizer {
    private final TaskSecrets secrets;
    private final NetworkGrants grants;

    HostRequestAuthorizer(TaskSecrets secrets, NetworkGrants grants) {
        this.secrets = secrets;
        this.grants = grants;
    }

    /** The pipeline has checked that the task declares the source. The address must be at that source. */
    Future<PermittedRequest> ofTask(HostApi.HostCall call) {
        Invocation invocation = call.invocation();
        HostRequest request = call.request();
        URI url = HostRequest.address(call.method(), request.url());
        JsonNode template = call.target().template();
        if (template == null && !HostPattern.parse(invocation.source().name()).covers(HostPattern.of(url))) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, HostPattern.of(url).refusal());
        }
        List<HostSecret> own = call.target().secrets();
        return secrets.get(new HostApi.SecretIds(
                        invocation.caller().organizationId(),
                        own.stream().map(HostSecret::id).toList()))
                .map(values -> new PermittedRequest(
                        call.method(),
                        url,
                        request,
                        invocation.writes(),
                        invocation.caller().personId(),
                        requireNonNull(invocation.running()).depth() + 1,
                        template == null
                                ? new PermittedRequest.Placeholders(own, values)
                                : new PermittedRequest.OfAccount(invocation, template)));
    }

    Future<PermittedRequest> ofServer(HostApi.ServerCall call) {
        String method = call.method();
        if (!HostRequest.isMethod(method)) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "A server cannot use the method '%s'.".formatted(StoredText.clean(method, 20)));
        }
        URI url = HostRequest.address(method, call.request().url());
        return grants.open(call.key(), call.grant()).map(network -> {
            if (network.hosts().stream().noneMatch(host -> host.matches(url))
                    || (HostRequest.isTunnel(method) && HostPattern.isWebPort(Urls.port(url)))) {
                throw new QbashException(ErrorCode.FORBIDDEN, StdioServer.refusalOf(HostPattern.of(url)));
            }
            return new PermittedRequest(
                    method,
                    url,
                    call.request(),
                    !HostRequest.onlyReads(method),
                    call.key().accountId(),
                    null,
                    new PermittedRequest.Placeholders(network.secrets(), network.values()));
        });
    }

    PermittedRequest ofSource(HostApi.SourceCall call) {
        URI url = HostRequest.address(call.method(), call.request().url());
        Source account = call.account();
        CallContext context = CallContext.unattended(call.member());
        return new PermittedRequest(
                call.method(),
                url,
                call.request(),
                false,
                call.member().personId(),
                null,
                account == null
                        ? new PermittedRequest.Placeholders(List.of(), Map.of())
                        : new PermittedRequest.OfAccount(
                                new Invocation(context, account, call.method(), false, Json.object()),
                                GenericHttpApi.templateOf(call.method())));
    }
}
