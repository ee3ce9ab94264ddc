package qbash.registry.shared.client;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import qbash.contracts.connector.ConnectorApi;
import qbash.contracts.connector.VaultApi;
import qbash.contracts.credential.AccessTokenApi;
import qbash.contracts.credential.WebhookApi;
import qbash.contracts.memory.DocumentCountApi;
import qbash.contracts.memory.FileTextApi;
import qbash.contracts.memory.FolderApi;
import qbash.contracts.memory.FolderOperationApi;
import qbash.contracts.memory.WebPageApi;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.run.ScriptApi;
import qbash.contracts.signin.PasswordApi;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** The other services' APIs, for injection. They trust the registry, so access is decided before any of them is called. */
@Singleton
class ServiceClientProducer {
    private final ServiceClientFactory clients;

    ServiceClientProducer(ServiceClientFactory clients) {
        this.clients = clients;
    }

    @Produces
    @Singleton
    AccessTokenApi accessTokens() {
        return clients.blocking(AccessTokenApi.class);
    }

    @Produces
    @Singleton
    PasswordApi passwords() {
        return clients.blocking(PasswordApi.class);
    }

    @Produces
    @Singleton
    VaultApi vault() {
        return clients.blocking(VaultApi.class);
    }

    @Produces
    @Singleton
    WebhookApi webhooks() {
        return clients.blocking(WebhookApi.class);
    }

    @Produces
    @Singleton
    PipelineApi pipeline() {
        return clients.blocking(PipelineApi.class);
    }

    @Produces
    @Singleton
    ScriptApi syntax() {
        return clients.blocking(ScriptApi.class);
    }

    @Produces
    @Singleton
    DocumentCountApi documentCounts() {
        return clients.blocking(DocumentCountApi.class);
    }

    @Produces
    @Singleton
    FileTextApi fileTexts() {
        return clients.blocking(FileTextApi.class);
    }

    @Produces
    @Singleton
    WebPageApi webPages() {
        return clients.blocking(WebPageApi.class);
    }

    /** An edit asks several upstreams at once, so this one need not block. */
    @Produces
    @Singleton
    ApiClient<ConnectorApi> connectors() {
        return clients.of(ConnectorApi.class);
    }

    /** Its caller chooses how long to wait. */
    @Produces
    @Singleton
    ApiClient<FolderApi> folders() {
        return clients.of(FolderApi.class);
    }

    @Produces
    @Singleton
    FolderOperationApi folderOperations() {
        return clients.blocking(FolderOperationApi.class);
    }
}
