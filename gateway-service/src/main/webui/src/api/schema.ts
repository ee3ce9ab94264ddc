// Written by generate.ts. Change the OpenAPI description, not this.
export interface paths {
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/manifest/schema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getManifestSchema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sdk": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listSdkEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/manifest/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["applyManifest"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/pruned": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listPruned"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/pruned/{pruned}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["deletePruned"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/pruned/{pruned}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["restorePruned"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/manifest/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["exportManifest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listMembers"];
        put?: never;
        post: operations["addMember"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members/{member}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        get: operations["getMember"];
        put?: never;
        post?: never;
        delete: operations["removeMember"];
        options?: never;
        head?: never;
        patch: operations["changeMember"];
        trace?: never;
    };
    "/members/{member}/dependents": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        get: operations["getMemberDependents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members/{member}/sign-in-link": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["createSignInLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/members/{member}/second-factor": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["resetSecondFactor"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getGroups"];
        put: operations["replaceGroups"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/organization": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getOrganization"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch: operations["renameOrganization"];
        trace?: never;
    };
    "/organizations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["createOrganization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listAuditEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listTokens"];
        put?: never;
        post: operations["createToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tokens/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["revokeTokenByValue"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/secrets/{secret}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        get: operations["getSecret"];
        put: operations["setSecret"];
        post?: never;
        delete: operations["deleteSecret"];
        options?: never;
        head?: never;
        patch: operations["changeSecret"];
        trace?: never;
    };
    "/servers/{server}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["previewServer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/tools/{tool}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["callTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/general-tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listGeneralTools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/official-server/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["previewOfficialServer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/official-server/tools/{tool}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["callOfficialTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/tool-changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listServerToolChanges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/tool-changes/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["acceptServerToolChanges"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/own-access": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getOwnAccess"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listCalls"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/calls/series": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getCallSeries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/calls/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getCallStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/official-server/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listOfficialCalls"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/official-server/calls/series": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getOfficialCallSeries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/official-server/calls/stats": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getOfficialCallStats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["startRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["startPreview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/tests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["startTests"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/webhooks/{webhook}/new-address": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["replaceWebhookAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/state": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getTaskState"];
        put: operations["replaceTaskState"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/publish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["publishTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["rollBackTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["discardDraft"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/revisions/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getRevision"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/revisions/{number}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["diffRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/revisions/{number}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["restoreRevision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/endpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listEndpoints"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listRuns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getRun"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getRunLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/inputs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getRunInputs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/steps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listRunSteps"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listRunFiles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/conversation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readRunConversation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/answer": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["answerRunQuestion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readModelUsage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readRunUsage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/usage/caps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["readCaps"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/rerun": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["rerun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/runs/{id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["stopRun"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["uploadFile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{file}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file: components["parameters"]["file"];
            };
            cookie?: never;
        };
        get: operations["getFile"];
        put?: never;
        post?: never;
        delete: operations["deleteFile"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{file}/content": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["downloadFile"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listInbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/inbox/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["markInboxRead"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/failure-routes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getFailureRoutes"];
        put: operations["replaceFailureRoutes"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/connect": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["connectAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/disconnect": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["disconnectAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["refreshAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/log": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getAccountLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/tool-changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listAccountToolChanges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/tool-changes/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["acceptAccountToolChanges"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/connectors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listConnectors"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/connectors/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["importMcpConfig"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/connectors/registry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["searchMcpRegistry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/connectors/registry/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["importRegistryServer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/allowed-connectors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getAllowedConnectors"];
        put: operations["replaceAllowedConnectors"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listApprovals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/approvals/{approval}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getApproval"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/approvals/{approval}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["approveCall"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/approvals/{approval}/deny": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["denyCall"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listProjects"];
        put?: never;
        post: operations["createProject"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/projects/{project}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        get: operations["getProject"];
        put?: never;
        post?: never;
        delete: operations["deleteProject"];
        options?: never;
        head?: never;
        patch: operations["changeProject"];
        trace?: never;
    };
    "/secrets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listSecrets"];
        put?: never;
        post: operations["createSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listFolders"];
        put?: never;
        post: operations["createFolder"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: string;
            };
            cookie?: never;
        };
        get: operations["getFolder"];
        put?: never;
        post?: never;
        delete: operations["deleteFolder"];
        options?: never;
        head?: never;
        patch: operations["changeFolder"];
        trace?: never;
    };
    "/graphs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listGraphs"];
        put?: never;
        post: operations["createGraph"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                graph: string;
            };
            cookie?: never;
        };
        get: operations["getGraph"];
        put?: never;
        post?: never;
        delete: operations["deleteGraph"];
        options?: never;
        head?: never;
        patch: operations["changeGraph"];
        trace?: never;
    };
    "/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listAccounts"];
        put?: never;
        post: operations["createAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: string;
            };
            cookie?: never;
        };
        get: operations["getAccount"];
        put?: never;
        post?: never;
        delete: operations["deleteAccount"];
        options?: never;
        head?: never;
        patch: operations["changeAccount"];
        trace?: never;
    };
    "/guardrails": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listGuardrails"];
        put?: never;
        post: operations["createGuardrail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/guardrails/{guardrail}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                guardrail: string;
            };
            cookie?: never;
        };
        get: operations["getGuardrail"];
        put?: never;
        post?: never;
        delete: operations["deleteGuardrail"];
        options?: never;
        head?: never;
        patch: operations["changeGuardrail"];
        trace?: never;
    };
    "/tasks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listTasks"];
        put?: never;
        post: operations["createTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: string;
            };
            cookie?: never;
        };
        get: operations["getTask"];
        put?: never;
        post?: never;
        delete: operations["deleteTask"];
        options?: never;
        head?: never;
        patch: operations["changeTask"];
        trace?: never;
    };
    "/designs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listDesigns"];
        put?: never;
        post: operations["createDesign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/designs/{design}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                design: string;
            };
            cookie?: never;
        };
        get: operations["getDesign"];
        put?: never;
        post?: never;
        delete: operations["deleteDesign"];
        options?: never;
        head?: never;
        patch: operations["changeDesign"];
        trace?: never;
    };
    "/apps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listApps"];
        put?: never;
        post: operations["createApp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: string;
            };
            cookie?: never;
        };
        get: operations["getApp"];
        put?: never;
        post?: never;
        delete: operations["deleteApp"];
        options?: never;
        head?: never;
        patch: operations["changeApp"];
        trace?: never;
    };
    "/servers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listServers"];
        put?: never;
        post: operations["createServer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: string;
            };
            cookie?: never;
        };
        get: operations["getServer"];
        put?: never;
        post?: never;
        delete: operations["deleteServer"];
        options?: never;
        head?: never;
        patch: operations["changeServer"];
        trace?: never;
    };
    "/folders/{folder}/documents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listDocuments"];
        put?: never;
        post: operations["createDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getDocument"];
        put?: never;
        post?: never;
        delete: operations["deleteDocument"];
        options?: never;
        head?: never;
        patch: operations["updateDocument"];
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/edit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["editDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/append": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["appendToDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["archiveDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/unarchive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["unarchiveDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["restoreDocument"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listDocumentVersions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/documents/{memory_id}/propositions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listPropositions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["searchByKeyword"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/vector-search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["searchByMeaning"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/grep": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["grepDocuments"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getFolderStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/imports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listImports"];
        put?: never;
        post: operations["startImport"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/imports/{import_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getImport"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/sources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listSources"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/syncs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["startSyncs"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/folders/{folder}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["exportFolder"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/query": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["queryGraph"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/neighbors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listNeighbors"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/facts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listFacts"];
        put?: never;
        post: operations["proposeFacts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["reviewFacts"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/entities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listEntities"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/merges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["mergeEntities"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/graphs/{graph}/status": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getGraphStatus"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/guardrails/{guardrail}/trials": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["tryGuardrail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/guardrails/{guardrail}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listGuardrailCalls"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/queries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listQueries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listConversations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["deleteConversation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/conversations/{conversation}/turns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listTurns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/notes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listNotes"];
        put?: never;
        post?: never;
        delete: operations["deleteNotes"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/notes/{note}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["deleteNote"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/builder-sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listBuilderSessions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/builder-sessions/{session}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getBuilderSession"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/own-access": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getTaskOwnAccess"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tasks/{task}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["exportTask"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/manifest/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["importTask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/page": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getAppPage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/tools/{tool}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["callAppTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/draft/tools/{tool}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["callDraftAppTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/page-errors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["reportPageError"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/publish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["publishApp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["discardAppDraft"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listAppRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/revisions/{number}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["diffAppRevision"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/revisions/{number}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["restoreAppRevision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/apps/{app}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["exportApp"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/app-builder/tools/{tool}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["callAppBuilderTool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/app-builder/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["listAppBuilds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/tools/{tool}/view": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getToolView"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/accounts/{account}/tools/{tool}/view/requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["answerAccountView"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/tools/{tool}/view": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["getServerToolView"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/servers/{server}/tools/{tool}/view/requests": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["answerServerView"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Id: string;
        Time: string;
        Page: {
            results: unknown[];
            cursor?: string;
        };
        Faults: {
            pointer: string;
            detail: string;
            code?: string;
        }[];
        Problem: {
            title: string;
            status: number;
            detail: string;
            code: string;
            category: "user" | "external" | "resources" | "internal";
            errors?: components["schemas"]["Faults"];
            upstream?: {
                status?: number;
                retry_after?: number;
            };
        };
        Reference: {
            kind: string;
            name: string;
            id: components["schemas"]["Id"];
        };
        Report: {
            dry_run: boolean;
            changes: (components["schemas"]["Reference"] & {
                action: "created" | "updated" | "unchanged" | "deleted" | "restored";
                changed?: string[];
                diff?: string;
            })[];
            warnings: components["schemas"]["Faults"];
        };
        PrunedItem: components["schemas"]["Reference"] & {
            pruned_at: components["schemas"]["Time"];
            expires_at: components["schemas"]["Time"];
            documents?: number;
            runs?: number;
        };
        Restoration: {
            name?: string;
        };
        Resource: {
            id: components["schemas"]["Id"];
            name: string;
            description: string;
            owner: string;
            permission: string;
            version: number;
            created_at: components["schemas"]["Time"];
            updated_at: components["schemas"]["Time"];
            used_by?: components["schemas"]["Reference"][];
            warnings?: components["schemas"]["Faults"];
        };
        Offering: {
            operations?: {
                name: string;
                description: string;
                input_schema: Record<string, unknown>;
                writes: boolean;
                supervised?: boolean;
                annotations?: Record<string, unknown>;
            }[];
        };
        ProjectState: Record<string, unknown>;
        SecretState: {
            has_value: boolean;
        };
        FolderState: components["schemas"]["Offering"];
        GraphState: components["schemas"]["Offering"];
        AccountState: components["schemas"]["Offering"] & {
            state: "connected" | "needs_reconnection" | "disconnected" | "not_initialized";
            allowed: boolean;
            problem?: string;
            connect_url?: string;
            own_connect_url?: string;
            tool_states?: {
                name: string;
                enabled: boolean;
                writes: boolean;
                supervision: "allow" | "ask";
                warning?: string;
            }[];
            changed_tools?: string[];
        };
        CatalogEntry: {
            id: string;
            name: string;
            category: string;
            description: string;
            docs?: string;
            tried_live?: boolean;
            notes?: string;
            readonly allowed?: boolean;
            fields?: {
                name: string;
                label: string;
                secret?: boolean;
                default?: string | number;
            }[];
            account: Record<string, unknown>;
        };
        RegistryServer: {
            name: string;
            title: string;
            version: string;
            description: string;
            deprecated: boolean;
            options: {
                via: "remote" | "npm" | "pypi";
                target: string;
                inputs: {
                    name: string;
                    description?: string;
                    secret: boolean;
                    required: boolean;
                    default?: string;
                }[];
            }[];
        };
        RegistryImport: {
            server: string;
            version?: string;
            name?: string;
            via?: "remote" | "npm" | "pypi";
            inputs?: {
                [key: string]: string;
            };
        };
        ApprovalStatus: "pending" | "approved" | "started" | "failed" | "denied" | "expired" | "cancelled";
        Approval: {
            id: components["schemas"]["Id"];
            status: components["schemas"]["ApprovalStatus"];
            account: components["schemas"]["Reference"];
            guardrail?: components["schemas"]["Reference"];
            operation: string;
            arguments?: Record<string, unknown>;
            requested_by: string;
            server_id?: components["schemas"]["Id"];
            execution_id?: components["schemas"]["Id"];
            yours_to_decide: boolean;
            created_at: components["schemas"]["Time"];
            expires_at: components["schemas"]["Time"];
            decided_by?: string;
            decided_at?: components["schemas"]["Time"];
            reason?: string;
        };
        ToolChanges: {
            results: {
                account: string;
                operation: string;
                kind: "new" | "changed";
                diff: string;
            }[];
            digest: string;
        };
        ToolAcceptance: {
            digest?: string;
        };
        Denial: {
            reason?: string;
        };
        TaskState: components["schemas"]["Offering"] & {
            kind?: "script" | "prompt" | "agent";
            revision: number;
            draft_revision?: number;
            draft?: {
                [key: string]: unknown;
            };
            trigger_states?: components["schemas"]["TriggerState"][];
        };
        TriggerState: {
            id: components["schemas"]["Id"];
            name: string;
            type: "schedule" | "webhook" | "endpoint" | "kafka" | "memory";
            state: "active" | "paused" | "inactive" | "access_lost" | "topic_refused";
            url?: string;
            next_at?: components["schemas"]["Time"];
        };
        Revision: {
            number: number;
            author: string;
            created_at: components["schemas"]["Time"];
            published: boolean;
        };
        ServerState: {
            url: string;
            serving?: (components["schemas"]["Reference"] & {
                added_by: string;
                state: "serving" | "access_lost" | "inactive";
                tools: {
                    name: string;
                    operation: string;
                    writes: boolean;
                }[];
                unseen: string[];
                changed?: string[];
            })[];
        };
        SecretValue: {
            value: components["schemas"]["SecretText"];
            owner?: components["schemas"]["Handle"];
        };
        Member: {
            id: components["schemas"]["Id"];
            name: string;
            email?: string;
            role: components["schemas"]["Role"];
            service_account: boolean;
            by_group: boolean;
            active: boolean;
            deactivated_by?: "administrator" | "provider";
            joined_at: components["schemas"]["Time"];
        };
        GroupList: {
            groups: components["schemas"]["ManifestGroup"][];
        };
        MemberChange: {
            name?: components["schemas"]["Name"];
            role?: components["schemas"]["Role"];
            active?: boolean;
        };
        Dependents: {
            owns: components["schemas"]["Reference"][];
            lends: {
                source: components["schemas"]["Reference"];
                to: components["schemas"]["Reference"];
            }[];
            tokens: number;
        };
        Organization: {
            id: components["schemas"]["Id"];
            name: string;
            role: components["schemas"]["Role"];
            require_second_factor?: boolean;
            guardrails?: string[];
            warnings?: components["schemas"]["Faults"];
        };
        OrganizationChange: {
            name?: components["schemas"]["Name"];
            require_second_factor?: boolean;
            caps?: components["schemas"]["Caps"];
            guardrails?: components["schemas"]["GuardrailNames"];
        };
        OrganizationName: {
            name: components["schemas"]["Name"];
        };
        AuditEntry: {
            id: number;
            at: components["schemas"]["Time"];
            actor?: string;
            action: "created" | "updated" | "deleted" | "restored" | "revoked" | "exported" | "approved" | "denied";
            subject: components["schemas"]["Reference"];
            changed: string[];
            details: Record<string, unknown>;
        };
        Scopes: ("mcp:tools:call" | "api:read" | "api:write" | "apps:build")[];
        OwnAccess: {
            description: string;
            tools: string[];
        }[];
        NewToken: {
            own_access?: string;
            server?: string;
            task?: string;
            name?: string;
            scopes?: components["schemas"]["Scopes"];
            expires_at?: components["schemas"]["Time"];
            for?: components["schemas"]["Handle"];
        };
        TokenValue: {
            token: string;
        };
        Token: {
            id: components["schemas"]["Id"];
            name: string;
            ends_with?: string;
            client_id?: string;
            scopes?: components["schemas"]["Scopes"];
            owner: string;
            server?: string;
            task?: string;
            made_by?: components["schemas"]["Id"][];
            created_at: components["schemas"]["Time"];
            expires_at?: components["schemas"]["Time"];
            last_used_at?: components["schemas"]["Time"];
            access_lost?: boolean;
            withheld_tools?: string[];
        };
        ListedTool: {
            name: string;
            description?: string;
            inputSchema: Record<string, unknown>;
            annotations?: Record<string, unknown>;
            _meta?: Record<string, unknown>;
        };
        ToolCall: {
            arguments?: Record<string, unknown>;
        };
        ToolResult: {
            content?: Record<string, unknown>[];
            structuredContent?: unknown;
            isError?: boolean;
        };
        CallPeriod: {
            start: components["schemas"]["Time"];
            calls: number;
            errors: number;
            p50_ms: number;
            p95_ms: number;
        };
        CallStatus: "success" | "error" | "running";
        Call: {
            id: components["schemas"]["Id"];
            caller: string;
            authentication: string;
            token_id?: components["schemas"]["Id"];
            tool: string;
            started_at: components["schemas"]["Time"];
            duration_ms: number;
            status: components["schemas"]["CallStatus"];
            argument_names: string[];
            response_bytes: number;
            error_code?: string;
            error?: string;
            execution_id?: components["schemas"]["Id"];
            run_url?: string;
            address?: string;
            fired_checks?: components["schemas"]["FiredChecks"];
        };
        ToolStats: {
            tool: string;
            calls: number;
            errors: number;
            p50_ms: number;
            p95_ms: number;
            max_ms: number;
        };
        RunStatus: "queued" | "running" | "awaiting_retry" | "terminating" | "success" | "error" | "timeout" | "cancelled" | "stopped";
        Run: {
            execution_id: components["schemas"]["Id"];
            task_id?: components["schemas"]["Id"];
            revision: number;
            mode: "live" | "preview" | "test" | "build" | "code";
            usage?: components["schemas"]["Usage"];
            conversation_id?: components["schemas"]["Id"];
            origin: {
                cause: "call" | "task" | "schedule" | "webhook" | "endpoint" | "kafka" | "memory" | "failure";
                member_id: components["schemas"]["Id"];
                token_id?: components["schemas"]["Id"];
                server_id?: components["schemas"]["Id"];
                parent_id?: components["schemas"]["Id"];
                trigger_id?: components["schemas"]["Id"];
                trigger?: string;
                event_id?: string;
            };
            status: components["schemas"]["RunStatus"];
            attempts: number;
            created_at: components["schemas"]["Time"];
            started_at?: components["schemas"]["Time"];
            finished_at?: components["schemas"]["Time"];
            next_attempt_at?: components["schemas"]["Time"];
            progress?: {
                log_lines?: number;
                latest_log_line?: string;
                approval_id?: components["schemas"]["Id"];
                question?: {
                    gate_id: components["schemas"]["Id"];
                    question: string;
                    options?: string[];
                };
            };
            output?: unknown;
            error?: {
                code?: string;
                message?: string;
                line?: number;
                traceback?: string;
            };
            files?: {
                file_id: components["schemas"]["Id"];
                name: string;
                media_type: string;
                size: number;
                url: string;
            }[];
            withheld?: string;
            blocked?: {
                count: number;
                writes: {
                    execution_id: components["schemas"]["Id"];
                    step: number;
                    name: string;
                    inputs?: unknown;
                    cut: boolean;
                }[];
            };
        };
        QuestionAnswer: {
            gate_id: components["schemas"]["Id"];
            value: unknown;
        };
        Message: {
            step: number;
            role?: "user" | "assistant" | "tool";
            content?: string;
            tool_calls?: {
                id?: string;
                name?: string;
                arguments?: string;
            }[];
            tool_call_id?: string;
            is_error?: boolean;
        };
        Usage: {
            input_tokens: number;
            output_tokens: number;
        };
        UsageTotal: components["schemas"]["Usage"] & {
            member: string;
            account_id: components["schemas"]["Id"];
            account?: string;
            model: string;
            calls: number;
        };
        RunUsage: components["schemas"]["Usage"] & {
            day: string;
            task_id?: components["schemas"]["Id"];
            task?: string;
            member?: string;
            runs: number;
            run_seconds: number;
        };
        CapStanding: {
            caps: components["schemas"]["Caps"];
            model_tokens_this_month: number;
            stored_file_bytes: number;
        };
        Pin: number;
        NewRun: {
            inputs?: Record<string, unknown>;
            revision?: components["schemas"]["Pin"];
        };
        StepStatus: "running" | "success" | "error" | "blocked" | "interrupted";
        Step: {
            attempt: number;
            number: number;
            parent?: number;
            name: string;
            status: components["schemas"]["StepStatus"];
            started_at: components["schemas"]["Time"];
            finished_at?: components["schemas"]["Time"];
            inputs?: unknown;
            result?: unknown;
            error?: string;
            cut: boolean;
            child_id?: components["schemas"]["Id"];
        };
        File: {
            file_id: components["schemas"]["Id"];
            name: string;
            media_type: string;
            size: number;
            execution_id?: components["schemas"]["Id"];
        };
        InboxEntry: {
            id: components["schemas"]["Id"];
            kind: string;
            subject: components["schemas"]["Reference"];
            execution_id?: components["schemas"]["Id"];
            message: string;
            count: number;
            first_at: components["schemas"]["Time"];
            last_at: components["schemas"]["Time"];
            read_at?: components["schemas"]["Time"];
        };
        EntryIds: {
            ids: components["schemas"]["Id"][];
        };
        RouteList: {
            on_failure: components["schemas"]["FailureRoutes"];
        };
        Project: components["schemas"]["Resource"] & components["schemas"]["ProjectState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            shares?: components["schemas"]["Shares"];
        };
        Secret: components["schemas"]["Resource"] & components["schemas"]["SecretState"] & {
            name?: string;
            description?: components["schemas"]["Description"];
            owner?: components["schemas"]["Owner"];
        };
        Folder: components["schemas"]["Resource"] & components["schemas"]["FolderState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            searchable_by_ai?: boolean;
            language?: "danish" | "dutch" | "english" | "finnish" | "french" | "german" | "hungarian" | "italian" | "norwegian" | "portuguese" | "russian" | "spanish" | "swedish";
            sources?: components["schemas"]["FollowedSource"][];
            model?: components["schemas"]["LentName"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        Graph: components["schemas"]["Resource"] & components["schemas"]["GraphState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            entities?: {
                [key: string]: Record<string, unknown>;
            };
            relations?: {
                [key: string]: {
                    from: string;
                    to: string;
                    description?: string;
                };
            };
            review?: boolean;
            folders?: components["schemas"]["LentName"][];
            model?: components["schemas"]["LentName"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        Account: components["schemas"]["Resource"] & components["schemas"]["AccountState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            connector?: string;
            type?: "mcp" | "stdio" | "http" | "postgres" | "openai" | "anthropic";
            url?: string;
            headers?: {
                [key: string]: string;
            };
            command?: "npx" | "uvx" | "node" | "python";
            args?: string[];
            env?: components["schemas"]["Env"];
            hosts?: components["schemas"]["Host"][];
            directories?: (string | {
                path: string;
                writable?: boolean;
            })[];
            memory_mb?: number;
            packages?: string[];
            model?: string;
            api?: "responses" | "chat";
            reasoning_effort?: components["schemas"]["ReasoningEffort"];
            max_output_tokens?: components["schemas"]["MaxOutputTokens"];
            default_model?: boolean;
            oauth?: components["schemas"]["Oauth"];
            openapi?: components["schemas"]["Openapi"];
            security?: {
                [key: string]: string;
            };
            ca_certificate?: string;
            limits?: {
                timeout_seconds?: number;
                max_rows?: number;
            };
            supervision?: "allow" | "ask";
            trust_changes?: boolean;
            tools?: {
                [key: string]: {
                    enabled?: boolean;
                    description?: components["schemas"]["Description"];
                    writes?: boolean;
                    supervision?: "allow" | "ask";
                };
            };
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        Guardrail: components["schemas"]["Resource"] & components["schemas"]["GuardrailState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            checks?: components["schemas"]["Check"][];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        Task: components["schemas"]["Resource"] & components["schemas"]["TaskState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            status?: "draft" | "active" | "archived";
            read_only?: boolean;
            inputs?: components["schemas"]["Input"][];
            model?: components["schemas"]["Binding"];
            prompt?: components["schemas"]["Prompt"];
            agent?: components["schemas"]["Agent"];
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
                hosts?: (string | {
                    host: components["schemas"]["Host"];
                    reads?: string[];
                })[];
            };
            timeout_seconds?: number;
            retries?: number;
            retry_delay_seconds?: number;
            concurrency?: number;
            data_logging?: "full" | "metadata" | "none";
            triggers?: components["schemas"]["Trigger"][];
            guardrails?: components["schemas"]["GuardrailNames"];
            on_failure?: components["schemas"]["FailureRoutes"];
            tests?: string;
            script?: string;
            entrypoint?: string;
            modules?: {
                [key: string]: string;
            };
            env?: components["schemas"]["Env"];
            packages?: string[];
            memory_mb?: number;
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        Design: components["schemas"]["Resource"] & components["schemas"]["DesignState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            css?: string;
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        App: components["schemas"]["Resource"] & components["schemas"]["AppState"] & {
            name?: components["schemas"]["Name"];
            slug?: string;
            description?: components["schemas"]["Description"];
            html?: string;
            design?: components["schemas"]["Name"];
            collections?: {
                [key: string]: "shared" | "private";
            };
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
            };
            tools?: components["schemas"]["Name"][];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        Server: components["schemas"]["Resource"] & components["schemas"]["ServerState"] & {
            name?: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            slug?: string;
            type?: "custom" | "execution" | "memory";
            instructions?: string;
            guide?: string;
            wait_seconds?: number;
            tool_search?: boolean;
            code_mode?: boolean;
            sources?: components["schemas"]["Source"][];
            guardrails?: components["schemas"]["GuardrailNames"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        MemorySummary: {
            memory_id: components["schemas"]["Id"];
            name: string;
            metadata: Record<string, unknown>;
            version: number;
            updated_at: components["schemas"]["Time"];
        };
        Memory: components["schemas"]["MemorySummary"] & {
            archived: boolean;
            updated_by?: components["schemas"]["Id"];
            content?: string;
            total_characters?: number;
            next_offset?: number;
        };
        Hit: components["schemas"]["MemorySummary"] & {
            score: number;
            exact: boolean;
            similarity?: number;
            heading?: string;
            excerpt: string;
            offset: number;
        };
        MatchingLine: {
            memory_id: components["schemas"]["Id"];
            name: string;
            line: number;
            offset: number;
            text: string;
        };
        Indexing: {
            indexing?: number;
            indexing_error?: string;
        };
        Proposition: {
            text: string;
            start: number;
            end: number;
        };
        Import: {
            import_id: components["schemas"]["Id"];
            source?: string;
            origin?: string;
            status: "queued" | "running" | "done" | "failed";
            dry_run: boolean;
            total: number;
            done: number;
            created: number;
            updated: number;
            unchanged: number;
            archived: number;
            kept: number;
            conflicts: number;
            would_archive?: number;
            skipped: number;
            failed: number;
            failures: {
                path: string;
                error: string;
            }[];
            warnings?: {
                path: string;
                warning: string;
            }[];
            changes?: components["schemas"]["ImportChange"][];
            cursor?: string;
            error?: string;
            created_at: components["schemas"]["Time"];
            finished_at?: components["schemas"]["Time"];
        };
        ImportChange: {
            memory_id?: components["schemas"]["Id"];
            name: string;
            outcome: "created" | "updated" | "archived" | "kept" | "conflict" | "would_archive" | "skipped";
            reason?: string;
        };
        SourceStatus: {
            name: string;
            kind: "website" | "git" | "google_drive" | "onedrive" | "sharepoint";
            synced_at?: components["schemas"]["Time"];
            next_at?: components["schemas"]["Time"];
            latest?: components["schemas"]["Import"];
        };
        Entity: {
            type: string;
            name: string;
            properties?: Record<string, unknown>;
        };
        Fact: {
            fact_id: components["schemas"]["Id"];
            from: components["schemas"]["Entity"];
            relation: string;
            to: components["schemas"]["Entity"];
            status: "proposed" | "accepted" | "rejected";
            valid_from?: string;
            valid_until?: string;
            source?: {
                folder_id?: components["schemas"]["Id"];
                memory_id?: components["schemas"]["Id"];
                document?: string;
                version?: number;
                passage?: string;
                url?: string;
            };
            flag?: "source_changed" | "source_removed";
            proposed_by: components["schemas"]["Id"];
            by_model?: boolean;
            execution_id?: components["schemas"]["Id"];
            proposed_at: components["schemas"]["Time"];
            reviewed_by?: components["schemas"]["Id"];
            reviewed_at?: components["schemas"]["Time"];
        };
        GuardrailState: {
            organization_wide: boolean;
            detects: string[];
        };
        Stage: "arguments" | "result" | "model_input" | "model_output";
        FiredChecks: {
            guardrail_id: components["schemas"]["Id"];
            guardrail: string;
            check: number;
            detect: string;
            stage: components["schemas"]["Stage"];
            action: "block" | "mask" | "ask" | "log";
            failed?: boolean;
        }[];
        Trial: {
            sample: unknown;
            stage?: components["schemas"]["Stage"];
            tool?: string;
        };
        TrialReport: {
            outcome: "passed" | "masked" | "asks" | "blocked";
            fired_checks: components["schemas"]["FiredChecks"];
            sample?: unknown;
            message?: string;
        };
        LoggedCall: {
            id: components["schemas"]["Id"];
            caller: string;
            tool: string;
            started_at: components["schemas"]["Time"];
            duration_ms: number;
            status: components["schemas"]["CallStatus"];
            execution_id?: components["schemas"]["Id"];
        };
        GuardrailCall: components["schemas"]["LoggedCall"] & {
            fired_checks: components["schemas"]["FiredChecks"];
        };
        Query: components["schemas"]["LoggedCall"] & {
            statement: string;
            rows?: number;
        };
        Conversation: {
            conversation_id: components["schemas"]["Id"];
            title: string;
            updated_at: components["schemas"]["Time"];
        };
        TurnFiles: {
            file_id: components["schemas"]["Id"];
            name: string;
            media_type: string;
            size: number;
        }[];
        Turn: {
            execution_id: components["schemas"]["Id"];
            created_at: components["schemas"]["Time"];
            message: string;
            attachments: components["schemas"]["TurnFiles"];
            status: components["schemas"]["RunStatus"];
            plan?: {
                name: string;
                status: "pending" | "awaiting_approval" | "running" | "done";
            }[];
            progress?: components["schemas"]["Run"]["progress"];
            reply?: string;
            error?: string;
            files: components["schemas"]["TurnFiles"];
        };
        Note: {
            note_id: components["schemas"]["Id"];
            text: string;
            created_at: components["schemas"]["Time"];
        };
        BuilderSession: {
            session_id: components["schemas"]["Id"];
            task_id?: components["schemas"]["Id"];
            updated_at: components["schemas"]["Time"];
            messages: {
                role: "user" | "assistant";
                content: string;
            }[];
        };
        TaskBundle: {
            manifest: components["schemas"]["Manifest"];
            documents?: {
                [key: string]: {
                    name: string;
                    content: string;
                    metadata?: Record<string, unknown>;
                }[];
            };
            left_out?: string[];
        };
        TaskImport: components["schemas"]["Report"] & {
            documents: number;
            left_out: string[];
        };
        DesignState: {
            css?: string;
        };
        AppState: components["schemas"]["Offering"] & {
            slug: string;
            url: string;
            revision?: number;
            draft_revision?: number;
            draft?: Record<string, unknown>;
            page_tools?: string[];
            page_errors?: string[];
        };
        AppPage: {
            id: components["schemas"]["Id"];
            name: string;
            revision: number;
            html: string;
        };
        AppRevision: {
            number: number;
            author: string;
            created_at: components["schemas"]["Time"];
        };
        PageError: {
            revision: number;
            message: string;
        };
        ViewRequest: {
            uri?: string;
            name?: string;
            arguments?: Record<string, unknown>;
        };
        Name: string;
        Description: string;
        Handle: string;
        Owner: components["schemas"]["Handle"];
        Access: "private" | "organization";
        Shares: {
            member?: components["schemas"]["Handle"];
            group?: components["schemas"]["Name"];
            permission?: string;
        }[];
        RenamedFrom: components["schemas"]["Name"];
        Caps: {
            monthly_model_tokens?: number;
            stored_files_mb?: number;
        };
        Role: "member" | "administrator";
        ManifestMember: {
            email?: string;
            name?: components["schemas"]["Name"];
            role?: components["schemas"]["Role"];
            service_account?: boolean;
            active?: boolean;
        };
        ManifestGroup: {
            name: components["schemas"]["Name"];
            role?: components["schemas"]["Role"];
        };
        ManifestProject: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        ManifestSecret: {
            name: string;
            description?: components["schemas"]["Description"];
            value?: components["schemas"]["SecretText"];
            owner?: components["schemas"]["Owner"];
        };
        SecretText: string;
        ManifestFolder: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            searchable_by_ai?: boolean;
            language?: "danish" | "dutch" | "english" | "finnish" | "french" | "german" | "hungarian" | "italian" | "norwegian" | "portuguese" | "russian" | "spanish" | "swedish";
            sources?: components["schemas"]["FollowedSource"][];
            model?: components["schemas"]["LentName"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        FollowedSource: {
            name: string;
            website?: {
                url: string;
                sitemap?: string;
                max_pages?: number;
                account?: components["schemas"]["Name"];
            };
            git?: {
                url: string;
                branch?: string;
                path?: string;
                account?: components["schemas"]["Name"];
            };
            google_drive?: {
                account: components["schemas"]["Name"];
                folder_id: string;
            };
            onedrive?: {
                account: components["schemas"]["Name"];
                user?: string;
                path?: string;
            };
            sharepoint?: {
                account: components["schemas"]["Name"];
                site: string;
                library?: string;
                path?: string;
            };
            schedule?: string;
            prefix?: string;
            include?: string[];
            exclude?: string[];
            bound_by?: components["schemas"]["Handle"];
        };
        ManifestGraph: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            entities?: {
                [key: string]: Record<string, unknown>;
            };
            relations?: {
                [key: string]: {
                    from: string;
                    to: string;
                    description?: string;
                };
            };
            review?: boolean;
            folders?: components["schemas"]["LentName"][];
            model?: components["schemas"]["LentName"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        LentName: string | {
            name: components["schemas"]["Name"];
            bound_by?: components["schemas"]["Handle"];
        };
        ManifestAccount: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            connector?: string;
            fields?: {
                [key: string]: string | number;
            };
            type?: "mcp" | "stdio" | "http" | "postgres" | "openai" | "anthropic";
            url?: string;
            headers?: {
                [key: string]: string;
            };
            command?: "npx" | "uvx" | "node" | "python";
            args?: string[];
            env?: components["schemas"]["Env"];
            hosts?: components["schemas"]["Host"][];
            directories?: (string | {
                path: string;
                writable?: boolean;
            })[];
            memory_mb?: number;
            packages?: string[];
            model?: string;
            api?: "responses" | "chat";
            reasoning_effort?: components["schemas"]["ReasoningEffort"];
            max_output_tokens?: components["schemas"]["MaxOutputTokens"];
            default_model?: boolean;
            oauth?: components["schemas"]["Oauth"];
            openapi?: components["schemas"]["Openapi"];
            security?: {
                [key: string]: string;
            };
            ca_certificate?: string;
            limits?: {
                timeout_seconds?: number;
                max_rows?: number;
            };
            disconnected?: boolean;
            supervision?: "allow" | "ask";
            trust_changes?: boolean;
            tools?: {
                [key: string]: {
                    enabled?: boolean;
                    description?: components["schemas"]["Description"];
                    writes?: boolean;
                    supervision?: "allow" | "ask";
                };
            };
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        Oauth: {
            grant?: "authorization_code" | "client_credentials";
            client_id?: string;
            client_secret?: string;
            client_authentication?: "basic" | "post";
            issuer?: string;
            authorization_url?: string;
            token_url?: string;
            revocation_url?: string;
            scopes?: string[];
            parameters?: {
                [key: string]: string;
            };
        };
        Openapi: {
            url?: string;
            file?: string;
            file_id?: string;
            text?: string;
            gzip?: string;
            sha256?: string;
            tags?: string[];
            operations?: string[];
        };
        AllowedConnectors: {
            catalog?: string[];
            hosts?: string[];
            hosting?: {
                packages?: string[];
                members?: components["schemas"]["Handle"][];
                groups?: components["schemas"]["Name"][];
            };
        };
        EachCaller: boolean;
        Host: string;
        Env: {
            [key: string]: string | number | boolean | {
                value: string;
                hosts?: components["schemas"]["Host"][];
                headers?: string[];
                parameters?: string[];
                reveal?: boolean;
            };
        };
        ManifestGuardrail: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            checks: components["schemas"]["Check"][];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        Check: {
            detect: "pii" | "secrets" | "pattern" | "words" | "topics" | "prompt_attack" | "rule" | "task";
            on?: ("arguments" | "result" | "model_input" | "model_output")[];
            action?: "block" | "mask" | "ask" | "log";
            kinds?: ("email" | "phone" | "card" | "iban" | "street_address")[];
            pattern?: string;
            words?: string[];
            topics?: string[];
            expression?: string;
            model?: components["schemas"]["Name"];
            task?: components["schemas"]["Name"];
            timeout_seconds?: number;
        };
        GuardrailNames: components["schemas"]["Name"][];
        PlanStep: {
            name?: components["schemas"]["Name"];
            instructions: string;
            tools?: components["schemas"]["Name"][];
            approval?: boolean;
        };
        ManifestTask: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            status?: "draft" | "active" | "archived";
            read_only?: boolean;
            inputs?: components["schemas"]["Input"][];
            model?: components["schemas"]["Binding"];
            prompt?: components["schemas"]["Prompt"];
            agent?: components["schemas"]["Agent"];
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
                hosts?: (string | {
                    host: components["schemas"]["Host"];
                    reads?: string[];
                })[];
            };
            timeout_seconds?: number;
            retries?: number;
            retry_delay_seconds?: number;
            concurrency?: number;
            data_logging?: "full" | "metadata" | "none";
            triggers?: components["schemas"]["Trigger"][];
            guardrails?: components["schemas"]["GuardrailNames"];
            on_failure?: components["schemas"]["FailureRoutes"];
            tests?: string;
            tests_file?: string;
            script?: string;
            entrypoint?: string;
            modules?: {
                [key: string]: string;
            };
            module_files?: string[];
            env?: components["schemas"]["Env"];
            packages?: string[];
            memory_mb?: number;
            script_file?: string;
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        Prompt: {
            template: string;
            system?: string;
            answer_schema?: components["schemas"]["AnswerSchema"];
            temperature?: components["schemas"]["Temperature"];
            max_output_tokens?: components["schemas"]["MaxOutputTokens"];
            reasoning_effort?: components["schemas"]["ReasoningEffort"];
        };
        Agent: {
            instructions: string;
            variables?: {
                [key: string]: string;
            };
            answer_schema?: components["schemas"]["AnswerSchema"];
            max_steps?: number;
            max_tokens?: number;
            context_tokens?: number;
            plan?: components["schemas"]["PlanStep"][] | string;
            memory?: boolean;
            temperature?: components["schemas"]["Temperature"];
            max_output_tokens?: components["schemas"]["MaxOutputTokens"];
            reasoning_effort?: components["schemas"]["ReasoningEffort"];
        };
        AnswerSchema: Record<string, unknown>;
        Temperature: number;
        MaxOutputTokens: number;
        ReasoningEffort: "none" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";
        Bindings: components["schemas"]["Binding"][];
        Binding: string | {
            name: components["schemas"]["Name"];
            tools?: components["schemas"]["Selection"];
            unsupervised?: components["schemas"]["Selection"];
            each_caller?: components["schemas"]["EachCaller"];
            bound_by?: components["schemas"]["Handle"];
        };
        Selection: ("all" | "read" | "write") | string[];
        SecretReference: string;
        Topic: string;
        Trigger: {
            name?: components["schemas"]["Name"];
            schedule?: string;
            time_zone?: string;
            webhook?: {
                signature?: "standard" | "github" | "slack" | "stripe";
                secret?: components["schemas"]["SecretReference"];
                into?: string;
                address?: string;
                headers?: {
                    [key: string]: string;
                };
            };
            endpoint?: {
                slug: string;
                access_key?: components["schemas"]["SecretReference"];
                wait_seconds?: number;
            };
            memory?: {
                folder: components["schemas"]["Name"];
                changes?: ("created" | "updated" | "archived" | "unarchived" | "deleted")[];
            };
            kafka?: {
                topic: components["schemas"]["Topic"];
                start?: "earliest" | "latest";
                ordered?: boolean;
                into?: string;
                reply_topic?: components["schemas"]["Topic"];
                dead_letter_topic?: components["schemas"]["Topic"];
            };
            paused?: boolean;
            inputs?: Record<string, unknown>;
            run_as?: components["schemas"]["Handle"];
        };
        FailureRoutes: {
            webhook?: string;
            format?: "json" | "slack";
            task?: components["schemas"]["Name"];
            run_as?: components["schemas"]["Handle"];
        }[];
        Input: {
            name: string;
            type?: "text" | "number" | "integer" | "boolean" | "date" | "datetime" | "select" | "list" | "multi-select" | "json" | "file" | "credential" | "memory";
            description?: components["schemas"]["Description"];
            required?: boolean;
            default?: unknown;
            options?: string[];
            from_signature?: boolean;
        };
        ManifestDesign: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            css?: string;
            css_file?: string;
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        ManifestApp: {
            name: components["schemas"]["Name"];
            slug?: string;
            description?: components["schemas"]["Description"];
            html?: string;
            html_file?: string;
            design?: components["schemas"]["Name"];
            collections?: {
                [key: string]: "shared" | "private";
            };
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
            };
            tools?: components["schemas"]["Name"][];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        ManifestServer: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            slug: string;
            type?: "custom" | "execution" | "memory";
            instructions?: string;
            guide?: string;
            wait_seconds?: number;
            tool_search?: boolean;
            code_mode?: boolean;
            sources?: components["schemas"]["Source"][];
            guardrails?: components["schemas"]["GuardrailNames"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
            renamed_from?: components["schemas"]["RenamedFrom"];
        };
        Source: {
            task?: components["schemas"]["Name"];
            folder?: components["schemas"]["Name"];
            graph?: components["schemas"]["Name"];
            app?: components["schemas"]["Name"];
            account?: components["schemas"]["Name"];
            general?: "tasks" | "connectors" | "memories" | "files";
            added_by?: components["schemas"]["Handle"];
            prefix?: components["schemas"]["ToolName"];
            tools?: components["schemas"]["Selection"];
            resources?: boolean;
            prompts?: boolean;
            each_caller?: components["schemas"]["EachCaller"];
            held_back?: string[];
            overrides?: {
                [key: string]: {
                    name?: components["schemas"]["ToolName"];
                    description?: components["schemas"]["Description"];
                };
            };
        };
        ToolName: string;
        Manifest: {
            name?: components["schemas"]["Name"];
            members?: components["schemas"]["ManifestMember"][];
            groups?: components["schemas"]["ManifestGroup"][];
            on_failure?: components["schemas"]["FailureRoutes"];
            allowed_connectors?: components["schemas"]["AllowedConnectors"];
            require_second_factor?: boolean;
            caps?: components["schemas"]["Caps"];
            organization?: {
                guardrails?: components["schemas"]["GuardrailNames"];
            };
            projects?: components["schemas"]["ManifestProject"][];
            secrets?: components["schemas"]["ManifestSecret"][];
            folders?: components["schemas"]["ManifestFolder"][];
            graphs?: components["schemas"]["ManifestGraph"][];
            accounts?: components["schemas"]["ManifestAccount"][];
            guardrails?: components["schemas"]["ManifestGuardrail"][];
            tasks?: components["schemas"]["ManifestTask"][];
            designs?: components["schemas"]["ManifestDesign"][];
            apps?: components["schemas"]["ManifestApp"][];
            servers?: components["schemas"]["ManifestServer"][];
        };
        NewMember: {
            email?: string;
            name?: components["schemas"]["Name"];
            role?: components["schemas"]["Role"];
            service_account?: boolean;
            active?: boolean;
        };
        NewProject: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            shares?: components["schemas"]["Shares"];
        };
        ProjectChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewSecret: {
            name: string;
            description?: components["schemas"]["Description"];
            value?: components["schemas"]["SecretText"];
            owner?: components["schemas"]["Owner"];
        };
        SecretChange: {
            name?: string | null;
            description?: components["schemas"]["Description"] | null;
            value?: components["schemas"]["SecretText"] | null;
            owner?: components["schemas"]["Owner"] | null;
        };
        NewFolder: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            searchable_by_ai?: boolean;
            language?: "danish" | "dutch" | "english" | "finnish" | "french" | "german" | "hungarian" | "italian" | "norwegian" | "portuguese" | "russian" | "spanish" | "swedish";
            sources?: components["schemas"]["FollowedSource"][];
            model?: components["schemas"]["LentName"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        FolderChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            searchable_by_ai?: boolean | null;
            language?: ("danish" | "dutch" | "english" | "finnish" | "french" | "german" | "hungarian" | "italian" | "norwegian" | "portuguese" | "russian" | "spanish" | "swedish") | null;
            sources?: components["schemas"]["FollowedSource"][] | null;
            model?: components["schemas"]["LentName"] | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewGraph: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            entities?: {
                [key: string]: Record<string, unknown>;
            };
            relations?: {
                [key: string]: {
                    from: string;
                    to: string;
                    description?: string;
                };
            };
            review?: boolean;
            folders?: components["schemas"]["LentName"][];
            model?: components["schemas"]["LentName"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        GraphChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            entities?: {
                [key: string]: Record<string, unknown>;
            } | null;
            relations?: {
                [key: string]: {
                    from: string;
                    to: string;
                    description?: string;
                };
            } | null;
            review?: boolean | null;
            folders?: components["schemas"]["LentName"][] | null;
            model?: components["schemas"]["LentName"] | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewAccount: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            connector?: string;
            fields?: {
                [key: string]: string | number;
            };
            type?: "mcp" | "stdio" | "http" | "postgres" | "openai" | "anthropic";
            url?: string;
            headers?: {
                [key: string]: string;
            };
            command?: "npx" | "uvx" | "node" | "python";
            args?: string[];
            env?: components["schemas"]["Env"];
            hosts?: components["schemas"]["Host"][];
            directories?: (string | {
                path: string;
                writable?: boolean;
            })[];
            memory_mb?: number;
            packages?: string[];
            model?: string;
            api?: "responses" | "chat";
            reasoning_effort?: components["schemas"]["ReasoningEffort"];
            max_output_tokens?: components["schemas"]["MaxOutputTokens"];
            default_model?: boolean;
            oauth?: components["schemas"]["Oauth"];
            openapi?: components["schemas"]["Openapi"];
            security?: {
                [key: string]: string;
            };
            ca_certificate?: string;
            limits?: {
                timeout_seconds?: number;
                max_rows?: number;
            };
            disconnected?: boolean;
            supervision?: "allow" | "ask";
            trust_changes?: boolean;
            tools?: {
                [key: string]: {
                    enabled?: boolean;
                    description?: components["schemas"]["Description"];
                    writes?: boolean;
                    supervision?: "allow" | "ask";
                };
            };
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        AccountChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            connector?: string | null;
            fields?: {
                [key: string]: string | number;
            } | null;
            type?: ("mcp" | "stdio" | "http" | "postgres" | "openai" | "anthropic") | null;
            url?: string | null;
            headers?: {
                [key: string]: string;
            } | null;
            command?: ("npx" | "uvx" | "node" | "python") | null;
            args?: string[] | null;
            env?: components["schemas"]["Env"] | null;
            hosts?: components["schemas"]["Host"][] | null;
            directories?: (string | {
                path: string;
                writable?: boolean;
            })[] | null;
            memory_mb?: number | null;
            packages?: string[] | null;
            model?: string | null;
            api?: ("responses" | "chat") | null;
            reasoning_effort?: components["schemas"]["ReasoningEffort"] | null;
            max_output_tokens?: components["schemas"]["MaxOutputTokens"] | null;
            default_model?: boolean | null;
            oauth?: components["schemas"]["Oauth"] | null;
            openapi?: components["schemas"]["Openapi"] | null;
            security?: {
                [key: string]: string;
            } | null;
            ca_certificate?: string | null;
            limits?: {
                timeout_seconds?: number;
                max_rows?: number;
            } | null;
            disconnected?: boolean | null;
            supervision?: ("allow" | "ask") | null;
            trust_changes?: boolean | null;
            tools?: {
                [key: string]: {
                    enabled?: boolean;
                    description?: components["schemas"]["Description"];
                    writes?: boolean;
                    supervision?: "allow" | "ask";
                };
            } | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewGuardrail: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            checks: components["schemas"]["Check"][];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        GuardrailChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            checks?: components["schemas"]["Check"][] | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewTask: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            status?: "draft" | "active" | "archived";
            read_only?: boolean;
            inputs?: components["schemas"]["Input"][];
            model?: components["schemas"]["Binding"];
            prompt?: components["schemas"]["Prompt"];
            agent?: components["schemas"]["Agent"];
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
                hosts?: (string | {
                    host: components["schemas"]["Host"];
                    reads?: string[];
                })[];
            };
            timeout_seconds?: number;
            retries?: number;
            retry_delay_seconds?: number;
            concurrency?: number;
            data_logging?: "full" | "metadata" | "none";
            triggers?: components["schemas"]["Trigger"][];
            guardrails?: components["schemas"]["GuardrailNames"];
            on_failure?: components["schemas"]["FailureRoutes"];
            tests?: string;
            script?: string;
            entrypoint?: string;
            modules?: {
                [key: string]: string;
            };
            env?: components["schemas"]["Env"];
            packages?: string[];
            memory_mb?: number;
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        TaskChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            status?: ("draft" | "active" | "archived") | null;
            read_only?: boolean | null;
            inputs?: components["schemas"]["Input"][] | null;
            model?: components["schemas"]["Binding"] | null;
            prompt?: components["schemas"]["Prompt"] | null;
            agent?: components["schemas"]["Agent"] | null;
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
                hosts?: (string | {
                    host: components["schemas"]["Host"];
                    reads?: string[];
                })[];
            } | null;
            timeout_seconds?: number | null;
            retries?: number | null;
            retry_delay_seconds?: number | null;
            concurrency?: number | null;
            data_logging?: ("full" | "metadata" | "none") | null;
            triggers?: components["schemas"]["Trigger"][] | null;
            guardrails?: components["schemas"]["GuardrailNames"] | null;
            on_failure?: components["schemas"]["FailureRoutes"] | null;
            tests?: string | null;
            script?: string | null;
            entrypoint?: string | null;
            modules?: {
                [key: string]: string;
            } | null;
            env?: components["schemas"]["Env"] | null;
            packages?: string[] | null;
            memory_mb?: number | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewDesign: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            css?: string;
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        DesignChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            css?: string | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewApp: {
            name: components["schemas"]["Name"];
            slug?: string;
            description?: components["schemas"]["Description"];
            html?: string;
            design?: components["schemas"]["Name"];
            collections?: {
                [key: string]: "shared" | "private";
            };
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
            };
            tools?: components["schemas"]["Name"][];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        AppChange: {
            name?: components["schemas"]["Name"] | null;
            slug?: string | null;
            description?: components["schemas"]["Description"] | null;
            html?: string | null;
            design?: components["schemas"]["Name"] | null;
            collections?: {
                [key: string]: "shared" | "private";
            } | null;
            uses?: {
                folders?: components["schemas"]["Bindings"];
                graphs?: components["schemas"]["Bindings"];
                accounts?: components["schemas"]["Bindings"];
                tasks?: components["schemas"]["Bindings"];
            } | null;
            tools?: components["schemas"]["Name"][] | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
        NewServer: {
            name: components["schemas"]["Name"];
            description?: components["schemas"]["Description"];
            slug?: string;
            type?: "custom" | "execution" | "memory";
            instructions?: string;
            guide?: string;
            wait_seconds?: number;
            tool_search?: boolean;
            code_mode?: boolean;
            sources?: components["schemas"]["Source"][];
            guardrails?: components["schemas"]["GuardrailNames"];
            owner?: components["schemas"]["Owner"];
            access?: components["schemas"]["Access"];
            project?: components["schemas"]["Name"];
            shares?: components["schemas"]["Shares"];
        };
        ServerChange: {
            name?: components["schemas"]["Name"] | null;
            description?: components["schemas"]["Description"] | null;
            slug?: string | null;
            type?: ("custom" | "execution" | "memory") | null;
            instructions?: string | null;
            guide?: string | null;
            wait_seconds?: number | null;
            tool_search?: boolean | null;
            code_mode?: boolean | null;
            sources?: components["schemas"]["Source"][] | null;
            guardrails?: components["schemas"]["GuardrailNames"] | null;
            owner?: components["schemas"]["Owner"] | null;
            access?: components["schemas"]["Access"] | null;
            project?: components["schemas"]["Name"] | null;
            shares?: components["schemas"]["Shares"] | null;
        };
    };
    responses: {
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        Document: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": Record<string, unknown>;
            };
        };
        Report: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Report"];
            };
        };
        ToolChanges: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ToolChanges"];
            };
        };
        Member: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Member"];
            };
        };
        Organization: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Organization"];
            };
        };
        File: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["File"];
            };
        };
        Approval: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Approval"];
            };
        };
        Preview: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    name: string;
                    instructions: string;
                    tools: components["schemas"]["ListedTool"][];
                };
            };
        };
        ToolResult: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["ToolResult"];
            };
        };
        Run: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Run"];
            };
        };
        Project: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Project"];
            };
        };
        Secret: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Secret"];
            };
        };
        Folder: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Folder"];
            };
        };
        Graph: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Graph"];
            };
        };
        Account: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Account"];
            };
        };
        Guardrail: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Guardrail"];
            };
        };
        Task: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Task"];
            };
        };
        Design: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Design"];
            };
        };
        App: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["App"];
            };
        };
        Server: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Server"];
            };
        };
        Memory: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Memory"];
            };
        };
        DeletedMemory: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    memory_id: components["schemas"]["Id"];
                    deleted: true;
                };
            };
        };
        Memories: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Indexing"] & {
                    results: components["schemas"]["Memory"][];
                    cursor?: string;
                };
            };
        };
        Propositions: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["Proposition"][];
                    cursor?: string;
                };
            };
        };
        Hits: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["Hit"][];
                    cursor?: string;
                };
            };
        };
        MatchingLines: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["MatchingLine"][];
                    cursor?: string;
                };
            };
        };
        FolderStatus: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Indexing"] & {
                    documents: number;
                };
            };
        };
        Import: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Import"];
            };
        };
        Sources: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["SourceStatus"][];
                    cursor?: string;
                };
            };
        };
        Imports: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["Import"][];
                    cursor?: string;
                };
            };
        };
        Facts: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["Fact"][];
                    cursor?: string;
                };
            };
        };
        Neighbors: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["Fact"][];
                    truncated: boolean;
                };
            };
        };
        FactStates: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: {
                        fact_id: components["schemas"]["Id"];
                        status: "proposed" | "accepted" | "rejected" | "deleted";
                    }[];
                    cursor?: string;
                };
            };
        };
        Entities: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    results: components["schemas"]["Entity"][];
                    cursor?: string;
                };
            };
        };
        Entity: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": components["schemas"]["Entity"];
            };
        };
        GraphStatus: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    proposed: number;
                    flagged: number;
                    unread_documents: number;
                    model_error?: string;
                };
            };
        };
        ToolView: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": {
                    html: string;
                };
            };
        };
        ViewAnswer: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": Record<string, unknown>;
            };
        };
    };
    parameters: {
        keep_descendants: boolean;
        dry_run: boolean;
        accept_new_tools: boolean;
        draft: boolean;
        skip_tests: boolean;
        expected_version: number;
        cursor: string;
        limit: number;
        member: components["schemas"]["Handle"];
        server: string;
        task: string;
        account: string;
        approval: components["schemas"]["Id"];
        number: number;
        file: components["schemas"]["Id"];
        run: components["schemas"]["Id"];
        official_address: "/mcp" | "/agent-builder/mcp" | "/agent-builder/knowledge/mcp" | "/agent-executor/v1/mcp" | "/app-builder/api/v1/mcp";
        caller: string;
        tool_name: string;
        tool: string;
        status: components["schemas"]["CallStatus"];
        since: components["schemas"]["Time"];
        until: components["schemas"]["Time"];
        folder: string;
        memory_id: components["schemas"]["Id"];
        import_id: components["schemas"]["Id"];
        graph: string;
        guardrail: string;
        conversation: string;
        app: string;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Document"];
            default: components["responses"]["Problem"];
        };
    };
    getManifestSchema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Document"];
            default: components["responses"]["Problem"];
        };
    };
    listSdkEntries: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: {
                            name: string;
                            description: string;
                        }[];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    applyManifest: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                prune?: boolean;
                file?: string;
                location?: string;
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Manifest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"] & {
                        pruned?: components["schemas"]["PrunedItem"][];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listPruned: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["PrunedItem"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deletePruned: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path: {
                pruned: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    restorePruned: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path: {
                pruned: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Restoration"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    exportManifest: {
        parameters: {
            query?: {
                include_credentials?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Manifest"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Member"];
            default: components["responses"]["Problem"];
        };
    };
    listMembers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Member"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    addMember: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMember"];
            };
        };
        responses: {
            201: components["responses"]["Member"];
            default: components["responses"]["Problem"];
        };
    };
    getMember: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Member"];
            default: components["responses"]["Problem"];
        };
    };
    removeMember: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                transfer_to?: string;
                force?: boolean;
            };
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeMember: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MemberChange"];
            };
        };
        responses: {
            200: components["responses"]["Member"];
            default: components["responses"]["Problem"];
        };
    };
    getMemberDependents: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dependents"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createSignInLink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        url: string;
                        expires_at: components["schemas"]["Time"];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    resetSecondFactor: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                member: components["parameters"]["member"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    getGroups: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupList"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    replaceGroups: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GroupList"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    getOrganization: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Organization"];
            default: components["responses"]["Problem"];
        };
    };
    renameOrganization: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OrganizationChange"];
            };
        };
        responses: {
            200: components["responses"]["Organization"];
            default: components["responses"]["Problem"];
        };
    };
    createOrganization: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OrganizationName"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Organization"] & {
                        token: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listAuditEntries: {
        parameters: {
            query?: {
                subject?: components["schemas"]["Id"];
                actor?: string;
                kind?: string;
                since?: components["schemas"]["Time"];
                until?: components["schemas"]["Time"];
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["AuditEntry"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listTokens: {
        parameters: {
            query?: {
                server?: string;
                task?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Token"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: components["schemas"]["Id"];
                        token: string;
                        own_access?: components["schemas"]["OwnAccess"];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    revokeToken: {
        parameters: {
            query?: {
                keep_descendants?: components["parameters"]["keep_descendants"];
            };
            header?: never;
            path: {
                id: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    revokeTokenByValue: {
        parameters: {
            query?: {
                keep_descendants?: components["parameters"]["keep_descendants"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TokenValue"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    getSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Secret"];
            default: components["responses"]["Problem"];
        };
    };
    setSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SecretValue"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteSecret: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeSecret: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                secret: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SecretChange"];
            };
        };
        responses: {
            200: components["responses"]["Secret"];
            default: components["responses"]["Problem"];
        };
    };
    previewServer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Preview"];
            default: components["responses"]["Problem"];
        };
    };
    callTool: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ToolCall"];
            };
        };
        responses: {
            200: components["responses"]["ToolResult"];
            default: components["responses"]["Problem"];
        };
    };
    listGeneralTools: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: (components["schemas"]["Offering"] & {
                            name: string;
                        })[];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    previewOfficialServer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Preview"];
            default: components["responses"]["Problem"];
        };
    };
    callOfficialTool: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ToolCall"];
            };
        };
        responses: {
            200: components["responses"]["ToolResult"];
            default: components["responses"]["Problem"];
        };
    };
    listServerToolChanges: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["ToolChanges"];
            default: components["responses"]["Problem"];
        };
    };
    acceptServerToolChanges: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ToolAcceptance"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    getOwnAccess: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        uses: components["schemas"]["OwnAccess"];
                        digest: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listCalls: {
        parameters: {
            query?: {
                caller?: components["parameters"]["caller"];
                tool?: components["parameters"]["tool"];
                status?: components["parameters"]["status"];
                since?: components["parameters"]["since"];
                until?: components["parameters"]["until"];
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Call"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getCallSeries: {
        parameters: {
            query?: {
                minutes?: number;
                caller?: components["parameters"]["caller"];
                tool?: components["parameters"]["tool"];
                status?: components["parameters"]["status"];
                since?: components["parameters"]["since"];
                until?: components["parameters"]["until"];
            };
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["CallPeriod"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getCallStats: {
        parameters: {
            query?: {
                caller?: components["parameters"]["caller"];
                tool?: components["parameters"]["tool"];
                status?: components["parameters"]["status"];
                since?: components["parameters"]["since"];
                until?: components["parameters"]["until"];
            };
            header?: never;
            path: {
                server: components["parameters"]["server"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["ToolStats"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listOfficialCalls: {
        parameters: {
            query?: {
                address?: components["parameters"]["official_address"];
                caller?: components["parameters"]["caller"];
                tool?: components["parameters"]["tool"];
                status?: components["parameters"]["status"];
                since?: components["parameters"]["since"];
                until?: components["parameters"]["until"];
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Call"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getOfficialCallSeries: {
        parameters: {
            query?: {
                address?: components["parameters"]["official_address"];
                minutes?: number;
                caller?: components["parameters"]["caller"];
                tool?: components["parameters"]["tool"];
                status?: components["parameters"]["status"];
                since?: components["parameters"]["since"];
                until?: components["parameters"]["until"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["CallPeriod"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getOfficialCallStats: {
        parameters: {
            query?: {
                address?: components["parameters"]["official_address"];
                caller?: components["parameters"]["caller"];
                tool?: components["parameters"]["tool"];
                status?: components["parameters"]["status"];
                since?: components["parameters"]["since"];
                until?: components["parameters"]["until"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["ToolStats"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    startRun: {
        parameters: {
            query?: never;
            header?: {
                "Idempotency-Key"?: string;
            };
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewRun"];
            };
        };
        responses: {
            202: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    startPreview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["NewRun"];
            };
        };
        responses: {
            202: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    startTests: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    replaceWebhookAddress: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
                webhook: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TriggerState"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getTaskState: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    replaceTaskState: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    publishTask: {
        parameters: {
            query?: {
                skip_tests?: components["parameters"]["skip_tests"];
                expected_revision?: number;
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    rollBackTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    discardDraft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    listRevisions: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Revision"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getRevision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
                number: components["parameters"]["number"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revision"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    diffRevisions: {
        parameters: {
            query?: {
                from?: number;
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
                number: components["parameters"]["number"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        from: number;
                        to: number;
                        diff: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    restoreRevision: {
        parameters: {
            query?: {
                draft?: components["parameters"]["draft"];
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
                number: components["parameters"]["number"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    listEndpoints: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: (components["schemas"]["TriggerState"] & {
                            task: components["schemas"]["Reference"];
                        })[];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listRuns: {
        parameters: {
            query?: {
                task?: string;
                status?: components["schemas"]["RunStatus"];
                started_by?: string;
                until?: components["schemas"]["Time"];
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Run"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getRun: {
        parameters: {
            query?: {
                output?: boolean;
            };
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    getRunLogs: {
        parameters: {
            query?: {
                after?: number;
            };
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        lines: string[];
                        next_after: number;
                        status: components["schemas"]["RunStatus"];
                        complete: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getRunInputs: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Document"];
            default: components["responses"]["Problem"];
        };
    };
    listRunSteps: {
        parameters: {
            query?: {
                attempt?: number;
                status?: components["schemas"]["StepStatus"];
                values?: boolean;
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Step"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listRunFiles: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["File"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    readRunConversation: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Message"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    answerRunQuestion: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["QuestionAnswer"];
            };
        };
        responses: {
            200: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    readModelUsage: {
        parameters: {
            query?: {
                days?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["UsageTotal"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    readRunUsage: {
        parameters: {
            query?: {
                days?: number;
                by?: "task" | "member";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["RunUsage"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    readCaps: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CapStanding"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    rerun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    revision?: components["schemas"]["Pin"];
                };
            };
        };
        responses: {
            202: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    stopRun: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["parameters"]["run"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Run"];
            default: components["responses"]["Problem"];
        };
    };
    uploadFile: {
        parameters: {
            query: {
                name: string;
                media_type?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/octet-stream": unknown;
            };
        };
        responses: {
            201: components["responses"]["File"];
            default: components["responses"]["Problem"];
        };
    };
    getFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file: components["parameters"]["file"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["File"];
            default: components["responses"]["Problem"];
        };
    };
    deleteFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file: components["parameters"]["file"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    downloadFile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                file: components["parameters"]["file"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listInbox: {
        parameters: {
            query?: {
                include_read?: boolean;
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["InboxEntry"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    markInboxRead: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EntryIds"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    getFailureRoutes: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RouteList"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    replaceFailureRoutes: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RouteList"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    connectAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Account"];
            default: components["responses"]["Problem"];
        };
    };
    disconnectAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Account"];
            default: components["responses"]["Problem"];
        };
    };
    refreshAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Account"];
            default: components["responses"]["Problem"];
        };
    };
    getAccountLog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        processes: number;
                        lines: {
                            time: string;
                            text: string;
                        }[];
                        refused_hosts: string[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listAccountToolChanges: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["ToolChanges"];
            default: components["responses"]["Problem"];
        };
    };
    acceptAccountToolChanges: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ToolAcceptance"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    listConnectors: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["CatalogEntry"][];
                        redirect_url: string;
                        has_registry: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    importMcpConfig: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": Record<string, unknown>;
                "text/plain": string;
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    searchMcpRegistry: {
        parameters: {
            query?: {
                search?: string;
                cursor?: string;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["RegistryServer"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    importRegistryServer: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RegistryImport"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    getAllowedConnectors: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AllowedConnectors"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    replaceAllowedConnectors: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AllowedConnectors"];
            };
        };
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    listApprovals: {
        parameters: {
            query?: {
                status?: components["schemas"]["ApprovalStatus"];
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Approval"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getApproval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                approval: components["parameters"]["approval"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Approval"];
            default: components["responses"]["Problem"];
        };
    };
    approveCall: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                approval: components["parameters"]["approval"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Approval"];
            default: components["responses"]["Problem"];
        };
    };
    denyCall: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                approval: components["parameters"]["approval"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Denial"];
            };
        };
        responses: {
            200: components["responses"]["Approval"];
            default: components["responses"]["Problem"];
        };
    };
    listProjects: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Project"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createProject: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewProject"];
            };
        };
        responses: {
            201: components["responses"]["Project"];
            default: components["responses"]["Problem"];
        };
    };
    getProject: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Project"];
            default: components["responses"]["Problem"];
        };
    };
    deleteProject: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeProject: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                project: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProjectChange"];
            };
        };
        responses: {
            200: components["responses"]["Project"];
            default: components["responses"]["Problem"];
        };
    };
    listSecrets: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Secret"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createSecret: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewSecret"];
            };
        };
        responses: {
            201: components["responses"]["Secret"];
            default: components["responses"]["Problem"];
        };
    };
    listFolders: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Folder"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createFolder: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewFolder"];
            };
        };
        responses: {
            201: components["responses"]["Folder"];
            default: components["responses"]["Problem"];
        };
    };
    getFolder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Folder"];
            default: components["responses"]["Problem"];
        };
    };
    deleteFolder: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                folder: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeFolder: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                folder: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FolderChange"];
            };
        };
        responses: {
            200: components["responses"]["Folder"];
            default: components["responses"]["Problem"];
        };
    };
    listGraphs: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Graph"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createGraph: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewGraph"];
            };
        };
        responses: {
            201: components["responses"]["Graph"];
            default: components["responses"]["Problem"];
        };
    };
    getGraph: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                graph: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Graph"];
            default: components["responses"]["Problem"];
        };
    };
    deleteGraph: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                graph: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeGraph: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                graph: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GraphChange"];
            };
        };
        responses: {
            200: components["responses"]["Graph"];
            default: components["responses"]["Problem"];
        };
    };
    listAccounts: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Account"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createAccount: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAccount"];
            };
        };
        responses: {
            201: components["responses"]["Account"];
            default: components["responses"]["Problem"];
        };
    };
    getAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Account"];
            default: components["responses"]["Problem"];
        };
    };
    deleteAccount: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                account: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeAccount: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                account: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccountChange"];
            };
        };
        responses: {
            200: components["responses"]["Account"];
            default: components["responses"]["Problem"];
        };
    };
    listGuardrails: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Guardrail"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createGuardrail: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewGuardrail"];
            };
        };
        responses: {
            201: components["responses"]["Guardrail"];
            default: components["responses"]["Problem"];
        };
    };
    getGuardrail: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                guardrail: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Guardrail"];
            default: components["responses"]["Problem"];
        };
    };
    deleteGuardrail: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                guardrail: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeGuardrail: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                guardrail: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GuardrailChange"];
            };
        };
        responses: {
            200: components["responses"]["Guardrail"];
            default: components["responses"]["Problem"];
        };
    };
    listTasks: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Task"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createTask: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTask"];
            };
        };
        responses: {
            201: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    getTask: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    deleteTask: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                task: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeTask: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                task: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskChange"];
            };
        };
        responses: {
            200: components["responses"]["Task"];
            default: components["responses"]["Problem"];
        };
    };
    listDesigns: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Design"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createDesign: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewDesign"];
            };
        };
        responses: {
            201: components["responses"]["Design"];
            default: components["responses"]["Problem"];
        };
    };
    getDesign: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                design: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Design"];
            default: components["responses"]["Problem"];
        };
    };
    deleteDesign: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                design: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeDesign: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                design: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DesignChange"];
            };
        };
        responses: {
            200: components["responses"]["Design"];
            default: components["responses"]["Problem"];
        };
    };
    listApps: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["App"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createApp: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewApp"];
            };
        };
        responses: {
            201: components["responses"]["App"];
            default: components["responses"]["Problem"];
        };
    };
    getApp: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["App"];
            default: components["responses"]["Problem"];
        };
    };
    deleteApp: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                app: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeApp: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                app: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AppChange"];
            };
        };
        responses: {
            200: components["responses"]["App"];
            default: components["responses"]["Problem"];
        };
    };
    listServers: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Server"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createServer: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewServer"];
            };
        };
        responses: {
            201: components["responses"]["Server"];
            default: components["responses"]["Problem"];
        };
    };
    getServer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Server"];
            default: components["responses"]["Problem"];
        };
    };
    deleteServer: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                force?: boolean;
            };
            header?: never;
            path: {
                server: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Report"];
            default: components["responses"]["Problem"];
        };
    };
    changeServer: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                expected_version?: components["parameters"]["expected_version"];
                accept_new_tools?: components["parameters"]["accept_new_tools"];
                draft?: components["parameters"]["draft"];
                skip_tests?: components["parameters"]["skip_tests"];
            };
            header?: never;
            path: {
                server: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ServerChange"];
            };
        };
        responses: {
            200: components["responses"]["Server"];
            default: components["responses"]["Problem"];
        };
    };
    listDocuments: {
        parameters: {
            query?: {
                name?: string;
                metadata?: string;
                archived?: boolean;
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Memories"];
            default: components["responses"]["Problem"];
        };
    };
    createDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    name: string;
                    content?: string;
                    file?: {
                        file_id: string;
                    };
                    metadata?: Record<string, unknown>;
                };
            };
        };
        responses: {
            201: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    getDocument: {
        parameters: {
            query?: {
                version?: number;
                offset?: number;
                max_chars?: number;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    deleteDocument: {
        parameters: {
            query?: {
                expected_version?: number;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["DeletedMemory"];
            default: components["responses"]["Problem"];
        };
    };
    updateDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    content?: string;
                    metadata?: Record<string, unknown>;
                    merge?: boolean;
                    name?: string;
                    expected_version?: number;
                };
            };
        };
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    editDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    old_text: string;
                    new_text: string;
                    replace_all?: boolean;
                    expected_version?: number;
                };
            };
        };
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    appendToDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    content: string;
                };
            };
        };
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    archiveDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    expected_version?: number;
                };
            };
        };
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    unarchiveDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    expected_version?: number;
                };
            };
        };
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    restoreDocument: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    version: number;
                    expected_version?: number;
                };
            };
        };
        responses: {
            200: components["responses"]["Memory"];
            default: components["responses"]["Problem"];
        };
    };
    listDocumentVersions: {
        parameters: {
            query?: {
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Memories"];
            default: components["responses"]["Problem"];
        };
    };
    listPropositions: {
        parameters: {
            query?: {
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                memory_id: components["parameters"]["memory_id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Propositions"];
            default: components["responses"]["Problem"];
        };
    };
    searchByKeyword: {
        parameters: {
            query: {
                query: string;
                limit?: number;
                exact?: boolean;
                metadata?: string;
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Hits"];
            default: components["responses"]["Problem"];
        };
    };
    searchByMeaning: {
        parameters: {
            query: {
                query: string;
                limit?: number;
                threshold?: number;
                metadata?: string;
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Hits"];
            default: components["responses"]["Problem"];
        };
    };
    grepDocuments: {
        parameters: {
            query: {
                pattern: string;
                name?: string;
                metadata?: string;
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["MatchingLines"];
            default: components["responses"]["Problem"];
        };
    };
    getFolderStatus: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["FolderStatus"];
            default: components["responses"]["Problem"];
        };
    };
    listImports: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Imports"];
            default: components["responses"]["Problem"];
        };
    };
    startImport: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    file?: {
                        file_id: string;
                    };
                    url?: string;
                    name?: string;
                    prefix?: string;
                    strip_components?: number;
                    archive_missing?: boolean;
                    max_archived?: number;
                    overwrite?: string[];
                    overwrite_all?: boolean;
                    dry_run?: boolean;
                };
            };
        };
        responses: {
            202: components["responses"]["Import"];
            default: components["responses"]["Problem"];
        };
    };
    getImport: {
        parameters: {
            query?: {
                cursor?: string;
            };
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
                import_id: components["parameters"]["import_id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Import"];
            default: components["responses"]["Problem"];
        };
    };
    listSources: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Sources"];
            default: components["responses"]["Problem"];
        };
    };
    startSyncs: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    source?: string;
                    max_archived?: number;
                    overwrite?: string[];
                    overwrite_all?: boolean;
                };
            };
        };
        responses: {
            202: components["responses"]["Imports"];
            default: components["responses"]["Problem"];
        };
    };
    exportFolder: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                folder: components["parameters"]["folder"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": unknown;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    queryGraph: {
        parameters: {
            query?: {
                query?: string;
                from?: string;
                relation?: string;
                to?: string;
                at?: string;
                history?: boolean;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Facts"];
            default: components["responses"]["Problem"];
        };
    };
    listNeighbors: {
        parameters: {
            query: {
                name: string;
                type?: string;
                depth?: number;
                relation?: string;
                at?: string;
                history?: boolean;
                limit?: number;
            };
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Neighbors"];
            default: components["responses"]["Problem"];
        };
    };
    listFacts: {
        parameters: {
            query?: {
                status?: "proposed" | "flagged" | "accepted" | "rejected";
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Facts"];
            default: components["responses"]["Problem"];
        };
    };
    proposeFacts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    facts: {
                        from: {
                            type: string;
                            name: string;
                            properties?: Record<string, unknown>;
                        };
                        relation: string;
                        to: {
                            type: string;
                            name: string;
                            properties?: Record<string, unknown>;
                        };
                        valid_from?: string;
                        valid_until?: string;
                        source?: {
                            memory_id?: string;
                            passage?: string;
                            url?: string;
                        };
                    }[];
                };
            };
        };
        responses: {
            200: components["responses"]["FactStates"];
            default: components["responses"]["Problem"];
        };
    };
    reviewFacts: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    fact_ids: string[];
                    decision: "accept" | "reject" | "delete";
                    valid_until?: string;
                };
            };
        };
        responses: {
            200: components["responses"]["FactStates"];
            default: components["responses"]["Problem"];
        };
    };
    listEntities: {
        parameters: {
            query?: {
                query?: string;
                cursor?: string;
            };
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["Entities"];
            default: components["responses"]["Problem"];
        };
    };
    mergeEntities: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    duplicate: {
                        type: string;
                        name: string;
                    };
                    into: {
                        type: string;
                        name: string;
                    };
                };
            };
        };
        responses: {
            200: components["responses"]["Entity"];
            default: components["responses"]["Problem"];
        };
    };
    getGraphStatus: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                graph: components["parameters"]["graph"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["GraphStatus"];
            default: components["responses"]["Problem"];
        };
    };
    tryGuardrail: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                guardrail: components["parameters"]["guardrail"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Trial"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrialReport"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listGuardrailCalls: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                guardrail: components["parameters"]["guardrail"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["GuardrailCall"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listQueries: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                account: components["parameters"]["account"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Query"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listConversations: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Conversation"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteConversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation: components["parameters"]["conversation"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    listTurns: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                conversation: components["parameters"]["conversation"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Turn"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listNotes: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["Note"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteNotes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteNote: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
                note: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    listBuilderSessions: {
        parameters: {
            query?: {
                task?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["BuilderSession"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getBuilderSession: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                session: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BuilderSession"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getTaskOwnAccess: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        uses: components["schemas"]["OwnAccess"];
                        digest: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    exportTask: {
        parameters: {
            query?: {
                include_credentials?: boolean;
                documents?: boolean;
            };
            header?: never;
            path: {
                task: components["parameters"]["task"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskBundle"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    importTask: {
        parameters: {
            query?: {
                dry_run?: components["parameters"]["dry_run"];
                use_existing?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TaskBundle"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskImport"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getAppPage: {
        parameters: {
            query?: {
                draft?: boolean;
            };
            header?: never;
            path: {
                app: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppPage"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    callAppTool: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: components["parameters"]["app"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ToolCall"];
            };
        };
        responses: {
            200: components["responses"]["ToolResult"];
            default: components["responses"]["Problem"];
        };
    };
    callDraftAppTool: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: components["parameters"]["app"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ToolCall"];
            };
        };
        responses: {
            200: components["responses"]["ToolResult"];
            default: components["responses"]["Problem"];
        };
    };
    reportPageError: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: components["parameters"]["app"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PageError"];
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    publishApp: {
        parameters: {
            query?: {
                expected_revision?: number;
            };
            header?: never;
            path: {
                app: components["parameters"]["app"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["App"];
            default: components["responses"]["Problem"];
        };
    };
    discardAppDraft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: components["parameters"]["app"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["App"];
            default: components["responses"]["Problem"];
        };
    };
    listAppRevisions: {
        parameters: {
            query?: {
                cursor?: components["parameters"]["cursor"];
                limit?: components["parameters"]["limit"];
            };
            header?: never;
            path: {
                app: components["parameters"]["app"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["AppRevision"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    diffAppRevision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                app: components["parameters"]["app"];
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        diff: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    restoreAppRevision: {
        parameters: {
            query?: {
                draft?: components["parameters"]["draft"];
            };
            header?: never;
            path: {
                app: components["parameters"]["app"];
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["App"];
            default: components["responses"]["Problem"];
        };
    };
    exportApp: {
        parameters: {
            query?: {
                documents?: boolean;
            };
            header?: never;
            path: {
                app: components["parameters"]["app"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaskBundle"];
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    callAppBuilderTool: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ToolCall"];
            };
        };
        responses: {
            200: components["responses"]["ToolResult"];
            default: components["responses"]["Problem"];
        };
    };
    listAppBuilds: {
        parameters: {
            query?: {
                app?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["BuilderSession"][];
                        cursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getToolView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["ToolView"];
            default: components["responses"]["Problem"];
        };
    };
    answerAccountView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                account: components["parameters"]["account"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ViewRequest"];
            };
        };
        responses: {
            200: components["responses"]["ViewAnswer"];
            default: components["responses"]["Problem"];
        };
    };
    getServerToolView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: components["responses"]["ToolView"];
            default: components["responses"]["Problem"];
        };
    };
    answerServerView: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                server: components["parameters"]["server"];
                tool: components["parameters"]["tool_name"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ViewRequest"];
            };
        };
        responses: {
            200: components["responses"]["ViewAnswer"];
            default: components["responses"]["Problem"];
        };
    };
}
