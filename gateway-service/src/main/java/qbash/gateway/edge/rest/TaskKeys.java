package qbash.gateway.edge.rest;

import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import qbash.contracts.credential.TokenMessages.Identity;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.RunCause;
import qbash.contracts.text.Ids;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.pipeline.RequestAuthorizer;

/** What a task's key opens besides its task: the runs of that task that its holder has started, and their files. */
@Singleton
class TaskKeys {
    private final RegistryClient registry;

    TaskKeys(RegistryClient registry) {
        this.registry = registry;
    }

    /** Any other token has to be a platform key. */
    Future<Identity> admitToRun(Identity key, Optional<UUID> runId) {
        return admit(key, () -> runId.map(id -> isOwn(key, id)).orElseGet(() -> Future.succeededFuture(false)));
    }

    Future<Identity> admitToFile(Identity key, UUID fileId) {
        return admit(
                key,
                () -> registry.file(key.caller(), fileId)
                        .compose(file -> Ids.parse(file.path("execution_id").asText())
                                .map(id -> isOwn(key, id))
                                .orElseGet(() -> Future.succeededFuture(false))));
    }

    private static Future<Identity> admit(Identity key, Supplier<Future<Boolean>> isOwn) {
        return key.serverId() == null
                ? Future.succeededFuture(key)
                : isOwn.get()
                        .recover(failure -> QbashException.from(failure).code() == ErrorCode.NOT_FOUND
                                ? Future.succeededFuture(false)
                                : Future.failedFuture(failure))
                        .map(own -> own ? key : RequestAuthorizer.requirePlatformKey(key));
    }

    private Future<Boolean> isOwn(Identity key, UUID runId) {
        return registry.runSummary(key.caller(), runId)
                .map(run -> Objects.equals(run.taskId(), key.serverId())
                        && run.origin().cause() == RunCause.CALL
                        && run.origin().memberId().equals(key.caller().personId()));
    }
}
