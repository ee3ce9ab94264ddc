# The routes that all kinds of resource share are in resource-routes.yaml, those of folders' documents in documents.yaml, those of graphs' facts in graphs.yaml, those of guardrails and conversations in agents.yaml, and those of apps and views in apps.yaml. Every operation also gets the Problem response.
openapi: 3.1.0
info:
  title: qbash
  version: "1"
  description: A platform key acts in one organization, with its owner's present access. What you may not use is reported as missing. A key that has scopes needs api:read for a GET, mcp:tools:call to preview, call or run, apps:build for the App Builder, and api:write for the rest.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: /api/v1
security:
  - bearer: []
  - platformKey: []
paths:
  /openapi.json:
    get:
      tags: [descriptions]
      operationId: getOpenApi
      summary: Read this description
      security: []
      responses:
        "200": {$ref: "#/components/responses/Document"}
  /manifest/schema:
    get:
      tags: [descriptions]
      operationId: getManifestSchema
      summary: Read the manifest's JSON Schema
      security: []
      responses:
        "200": {$ref: "#/components/responses/Document"}
  /sdk:
    get:
      tags: [descriptions]
      operationId: listSdkEntries
      summary: List the Python SDK's modules, functions and classes
      responses:
        "200":
          description: The first line of a function's description is its signature.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {type: object, properties: {name: {type: string}, description: {type: string}}, required: [name, description]}}}
  /manifest/apply:
    post:
      tags: [manifest]
      operationId: applyManifest
      summary: Create and update what a manifest lists, all or nothing
      description: A dry run takes only the scope api:read. If a task's tests fail, its change is a draft revision, the rest is applied, and the error is tests_failed.
      parameters:
        - $ref: "#/components/parameters/dry_run"
        - {name: prune, in: query, schema: {type: boolean}, description: Remove what this manifest once made and no manifest lists. It can be restored for 30 days.}
        - {name: file, in: query, schema: {type: string, maxLength: 255}, description: "Tells a manifest that has no name from your others."}
        - {name: location, in: query, schema: {type: string, maxLength: 255}, description: "Tells files of the same name apart, which a manifest with no name needs in order to prune. The command line sends a hash of where the file is."}
        - $ref: "#/components/parameters/accept_new_tools"
        - $ref: "#/components/parameters/draft"
        - $ref: "#/components/parameters/skip_tests"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Manifest"}}}}
      responses:
        "200":
          description: What was changed.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Report"
                properties: {pruned: {type: array, items: {$ref: "#/components/schemas/PrunedItem"}, description: "What was pruned, and how much it holds. Each is also among the changes, as deleted."}}
  /pruned:
    get:
      tags: [manifest]
      operationId: listPruned
      summary: List what manifests have pruned, and you can restore
      description: Administrators see everything, and others what they own.
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/PrunedItem"}}}
  /pruned/{pruned}:
    delete:
      tags: [manifest]
      operationId: deletePruned
      summary: Delete a pruned resource or member for good
      description: For its owner and administrators.
      parameters:
        - {name: pruned, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
        - $ref: "#/components/parameters/dry_run"
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /pruned/{pruned}/restore:
    post:
      tags: [manifest]
      operationId: restorePruned
      summary: Bring back a pruned resource or member
      description: For its owner and administrators. Whatever it uses that is pruned too comes back with it. No manifest prunes these again.
      parameters:
        - {name: pruned, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
        - $ref: "#/components/parameters/dry_run"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Restoration"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /manifest/export:
    get:
      tags: [manifest]
      operationId: exportManifest
      summary: Describe all that you may change, as a manifest
      parameters:
        - {name: include_credentials, in: query, schema: {type: boolean}, description: Also the credentials of the secrets and accounts that you own or administer. This is audited.}
      responses:
        "200": {description: The manifest., content: {application/json: {schema: {$ref: "#/components/schemas/Manifest"}}}}

  /me:
    get:
      tags: [members]
      operationId: getMe
      summary: Read whom this key acts as
      responses:
        "200": {$ref: "#/components/responses/Member"}
  /members:
    get:
      tags: [members]
      operationId: listMembers
      summary: List the people and service accounts
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Member"}}}
    post:
      tags: [members]
      operationId: addMember
      summary: Add a person or a service account
      description: For administrators.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewMember"}}}}
      responses:
        "201": {$ref: "#/components/responses/Member"}
  /members/{member}:
    parameters:
      - $ref: "#/components/parameters/member"
    get:
      tags: [members]
      operationId: getMember
      summary: Read a member
      responses:
        "200": {$ref: "#/components/responses/Member"}
    patch:
      tags: [members]
      operationId: changeMember
      summary: Change a member's name or role, or deactivate them
      description: For administrators. People may change their own names. A deactivated member's sessions, keys, apps and triggers stop until they are active again, and nothing of theirs is deleted.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/MemberChange"}}}}
      responses:
        "200": {$ref: "#/components/responses/Member"}
    delete:
      tags: [members]
      operationId: removeMember
      summary: Remove a member, and end their tokens and shares
      description: For administrators, and for a person who leaves. If anything depends on the member, this is refused with a list of it, unless transfer_to or force is given.
      parameters:
        - $ref: "#/components/parameters/dry_run"
        - {name: transfer_to, in: query, schema: {type: string}, description: "The member who takes over what they own, and the sources and bindings that use their access."}
        - {name: force, in: query, schema: {type: boolean}, description: Let those sources and bindings stop. An administrator gets what they own.}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /members/{member}/dependents:
    parameters:
      - $ref: "#/components/parameters/member"
    get:
      tags: [members]
      operationId: getMemberDependents
      summary: See what would stop if a member were removed
      description: For administrators, and for the member.
      responses:
        "200": {description: What depends on them., content: {application/json: {schema: {$ref: "#/components/schemas/Dependents"}}}}
  /members/{member}/sign-in-link:
    parameters:
      - $ref: "#/components/parameters/member"
    post:
      tags: [members]
      operationId: createSignInLink
      summary: Make an invitation or a password reset
      description: For administrators, with a key that has no scopes and no expiry. It replaces the member's earlier link.
      responses:
        "201":
          description: A link that works once. Whoever opens it chooses the member's password for this organization.
          content:
            application/json:
              schema:
                type: object
                properties: {url: {type: string}, expires_at: {$ref: "#/components/schemas/Time"}}
                required: [url, expires_at]
  /members/{member}/second-factor:
    parameters:
      - $ref: "#/components/parameters/member"
    delete:
      tags: [members]
      operationId: resetSecondFactor
      summary: Remove the second factor from a member's password
      description: For administrators. It holds in this organization only, and ends the sessions that began with that second factor.
      responses:
        "204": {description: The member has none now.}
  /groups:
    get:
      tags: [members]
      operationId: getGroups
      summary: Read which of the identity provider's groups make people members
      responses:
        "200": {description: The groups., content: {application/json: {schema: {$ref: "#/components/schemas/GroupList"}}}}
    put:
      tags: [members]
      operationId: replaceGroups
      summary: Replace them
      description: For administrators. It holds at once for SCIM groups, and otherwise from each person's next sign-in.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/GroupList"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /organization:
    get:
      tags: [organizations]
      operationId: getOrganization
      summary: Read this key's organization
      responses:
        "200": {$ref: "#/components/responses/Organization"}
    patch:
      tags: [organizations]
      operationId: renameOrganization
      summary: Rename it, cap it, attach guardrails, or require a second factor
      description: For administrators.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/OrganizationChange"}}}}
      responses:
        "200": {$ref: "#/components/responses/Organization"}
  /organizations:
    post:
      tags: [organizations]
      operationId: createOrganization
      summary: Found another organization
      description: For administrators who are people.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/OrganizationName"}}}}
      responses:
        "201":
          description: The organization, and your first platform key for it.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Organization"
                properties: {token: {type: string}}
                required: [token]
  /audit:
    get:
      tags: [organizations]
      operationId: listAuditEntries
      summary: Read the audit trail
      description: For administrators. A resource's owner may read its entries, by giving its id as the subject.
      parameters:
        - {name: subject, in: query, schema: {$ref: "#/components/schemas/Id"}, description: "The id of a resource, a member or a token. A server's entries include those of its tokens."}
        - {name: actor, in: query, schema: {type: string}, description: A present or former member.}
        - {name: kind, in: query, schema: {type: string}, description: "Such as server, member or token."}
        - {name: since, in: query, schema: {$ref: "#/components/schemas/Time"}, description: Entries from this time on.}
        - {name: until, in: query, schema: {$ref: "#/components/schemas/Time"}, description: Entries before this time.}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/AuditEntry"}}}

  /tokens:
    get:
      tags: [tokens]
      operationId: listTokens
      summary: List tokens and signed-in apps that are not revoked
      description: Your own. An administrator gets the organization's, and a server's owner all of that server's.
      parameters:
        - {name: server, in: query, schema: {type: string}, description: "A slug or an id; /mcp for the official server."}
        - {name: task, in: query, schema: {type: string}, description: "A name or an id, for that task's keys."}
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Token"}}}
    post:
      tags: [tokens]
      operationId: createToken
      summary: Create a server token or a platform key
      description: It gets no scope that your key lacks, and does not outlast your key.
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewToken"}}}}
      responses:
        "201":
          description: The token, which is never shown again.
          content:
            application/json:
              schema:
                type: object
                properties: {id: {$ref: "#/components/schemas/Id"}, token: {type: string}, own_access: {$ref: "#/components/schemas/OwnAccess"}}
                required: [id, token]
  /tokens/{id}:
    delete:
      tags: [tokens]
      operationId: revokeToken
      summary: Revoke a token, or sign an app out
      description: For its owner, its server's owner and administrators. The keys and tokens that were made with it end too.
      parameters:
        - {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
        - $ref: "#/components/parameters/keep_descendants"
      responses:
        "204": {description: The next request with it is refused.}
  /tokens/revoke:
    post:
      tags: [tokens]
      operationId: revokeTokenByValue
      summary: Revoke a token whose id you do not know
      parameters:
        - $ref: "#/components/parameters/keep_descendants"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TokenValue"}}}}
      responses:
        "204": {description: The next request with it is refused.}
  /secrets/{secret}:
    put:
      tags: [secrets]
      operationId: setSecret
      summary: Store a value under a name, whether or not the secret exists
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SecretValue"}}}}
      responses:
        "204": {description: Stored.}

  /servers/{server}/preview:
    get:
      tags: [servers]
      operationId: previewServer
      summary: See exactly what your MCP client receives
      parameters:
        - $ref: "#/components/parameters/server"
      responses:
        "200": {$ref: "#/components/responses/Preview"}
  /servers/{server}/tools/{tool}/calls:
    post:
      tags: [servers]
      operationId: callTool
      summary: Call a tool as an MCP client would
      parameters:
        - $ref: "#/components/parameters/server"
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ToolCall"}}}}
      responses:
        "200": {$ref: "#/components/responses/ToolResult"}
  /general-tools:
    get:
      tags: [servers]
      operationId: listGeneralTools
      summary: List the groups of general tools that a server can add
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Offering", properties: {name: {type: string}}, required: [name]}}}
  /official-server/preview:
    get:
      tags: [servers]
      operationId: previewOfficialServer
      summary: See what a client of the official server receives
      responses:
        "200": {$ref: "#/components/responses/Preview"}
  /official-server/tools/{tool}/calls:
    post:
      tags: [servers]
      operationId: callOfficialTool
      summary: Call a tool of the official server, such as the builder
      parameters:
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ToolCall"}}}}
      responses:
        "200": {$ref: "#/components/responses/ToolResult"}
  /servers/{server}/tool-changes:
    get:
      tags: [servers]
      operationId: listServerToolChanges
      summary: See the new and changed tools that wait for an editor of the server
      parameters:
        - $ref: "#/components/parameters/server"
      responses:
        "200": {$ref: "#/components/responses/ToolChanges"}
  /servers/{server}/tool-changes/accept:
    post:
      tags: [servers]
      operationId: acceptServerToolChanges
      summary: Accept new and changed tools for this server
      parameters:
        - $ref: "#/components/parameters/server"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ToolAcceptance"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /servers/{server}/own-access:
    get:
      tags: [servers]
      operationId: getOwnAccess
      summary: See which tools use their caller's own access
      description: To create a token for the server is to allow these, and none that come later.
      parameters:
        - $ref: "#/components/parameters/server"
      responses:
        "200":
          description: What a token that is made now allows.
          content:
            application/json:
              schema:
                type: object
                properties: {uses: {$ref: "#/components/schemas/OwnAccess"}, digest: {type: string, description: Changes whenever they do.}}
                required: [uses, digest]
  /servers/{server}/calls:
    get:
      tags: [servers]
      operationId: listCalls
      summary: Read the call log
      description: Editors see everyone's calls, and others their own. It never holds an argument's value or a result.
      parameters:
        - $ref: "#/components/parameters/server"
        - $ref: "#/components/parameters/caller"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Call"}}}
  /servers/{server}/calls/series:
    get:
      tags: [servers]
      operationId: getCallSeries
      summary: Count and time those calls by period
      parameters:
        - $ref: "#/components/parameters/server"
        - {name: minutes, in: query, schema: {type: integer, minimum: 1, maximum: 44640, default: 60}, description: "A period's length. They are counted from the start of 1970, in UTC."}
        - $ref: "#/components/parameters/caller"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200":
          description: The periods that had calls, newest first, up to 1,000.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/CallPeriod"}}}
  /servers/{server}/calls/stats:
    get:
      tags: [servers]
      operationId: getCallStats
      summary: Count and time those calls by tool
      parameters:
        - $ref: "#/components/parameters/server"
        - $ref: "#/components/parameters/caller"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200":
          description: The most called first, up to 2,000.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/ToolStats"}}}
  /official-server/calls:
    get:
      tags: [servers]
      operationId: listOfficialCalls
      summary: Read the call log of the official server and the three narrower ones
      description: Administrators see everyone's calls, and others their own. It never holds an argument's value or a result.
      parameters:
        - $ref: "#/components/parameters/official_address"
        - $ref: "#/components/parameters/caller"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Call"}}}
  /official-server/calls/series:
    get:
      tags: [servers]
      operationId: getOfficialCallSeries
      summary: Count and time those calls by period
      parameters:
        - $ref: "#/components/parameters/official_address"
        - {name: minutes, in: query, schema: {type: integer, minimum: 1, maximum: 44640, default: 60}, description: "A period's length. They are counted from the start of 1970, in UTC."}
        - $ref: "#/components/parameters/caller"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200":
          description: The periods that had calls, newest first, up to 1,000.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/CallPeriod"}}}
  /official-server/calls/stats:
    get:
      tags: [servers]
      operationId: getOfficialCallStats
      summary: Count and time those calls by tool
      parameters:
        - $ref: "#/components/parameters/official_address"
        - $ref: "#/components/parameters/caller"
        - $ref: "#/components/parameters/tool"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/since"
        - $ref: "#/components/parameters/until"
      responses:
        "200":
          description: The most called first, up to 2,000.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/ToolStats"}}}

  /tasks/{task}/runs:
    post:
      tags: [runs]
      operationId: startRun
      summary: Start a task
      parameters:
        - $ref: "#/components/parameters/task"
        - {name: Idempotency-Key, in: header, schema: {type: string, maxLength: 255}, description: "For as long as its run is kept, a repeat with this key gives that run."}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewRun"}}}}
      responses:
        "202": {$ref: "#/components/responses/Run"}
  /tasks/{task}/previews:
    post:
      tags: [runs]
      operationId: startPreview
      summary: Run a task with its writes blocked
      description: For its editors. It uses the draft revision, if there is one. Follow it as any run.
      parameters:
        - $ref: "#/components/parameters/task"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewRun"}}}}
      responses:
        "202": {$ref: "#/components/responses/Run"}
  /tasks/{task}/tests:
    post:
      tags: [runs]
      operationId: startTests
      summary: Run a task's tests
      description: For its editors. It uses the draft revision, if there is one. Follow it as any run. Its output has each test's result, and it ends in error if one failed.
      parameters:
        - $ref: "#/components/parameters/task"
      responses:
        "202": {$ref: "#/components/responses/Run"}
  /tasks/{task}/webhooks/{webhook}/new-address:
    post:
      tags: [tasks]
      operationId: replaceWebhookAddress
      summary: Give a webhook a new address
      description: For the task's editors. The old address stops working at once, and no export brings it back.
      parameters:
        - $ref: "#/components/parameters/task"
        - {name: webhook, in: path, required: true, schema: {type: string}, description: "The trigger's name, which by default is webhook."}
      responses:
        "200": {description: "The trigger, with its new url.", content: {application/json: {schema: {$ref: "#/components/schemas/TriggerState"}}}}
  /tasks/{task}/state:
    get:
      tags: [tasks]
      operationId: getTaskState
      summary: Read what a task keeps in qbash.state
      description: For its editors who can use all that it does.
      parameters:
        - $ref: "#/components/parameters/task"
      responses:
        "200": {description: The state., content: {application/json: {schema: {type: object, additionalProperties: true}}}}
    put:
      tags: [tasks]
      operationId: replaceTaskState
      summary: Replace a task's state
      description: An empty object clears it.
      parameters:
        - $ref: "#/components/parameters/task"
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, additionalProperties: true}}}
      responses:
        "204": {description: It is stored.}
  /tasks/{task}/publish:
    post:
      tags: [tasks]
      operationId: publishTask
      summary: Give callers a task's draft revision
      description: It runs the tests first, and refuses with tests_failed if they fail. A task whose status is draft becomes active.
      parameters:
        - $ref: "#/components/parameters/task"
        - $ref: "#/components/parameters/skip_tests"
        - {name: expected_revision, in: query, schema: {type: integer, minimum: 1, maximum: 999999999}, description: Refuse if the newest revision is another.}
      responses:
        "200": {$ref: "#/components/responses/Task"}
  /tasks/{task}/rollback:
    post:
      tags: [tasks]
      operationId: rollBackTask
      summary: Go back to the revision that callers had before
      description: It is saved again, as the newest.
      parameters:
        - $ref: "#/components/parameters/task"
      responses:
        "200": {$ref: "#/components/responses/Task"}
  /tasks/{task}/draft:
    delete:
      tags: [tasks]
      operationId: discardDraft
      summary: Discard a task's draft revision
      description: It stays in the history.
      parameters:
        - $ref: "#/components/parameters/task"
      responses:
        "200": {$ref: "#/components/responses/Task"}
  /tasks/{task}/revisions:
    get:
      tags: [tasks]
      operationId: listRevisions
      summary: List a task's revisions
      description: For its editors, like all routes of revisions.
      parameters:
        - $ref: "#/components/parameters/task"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Revision"}}}
  /tasks/{task}/revisions/{number}:
    get:
      tags: [tasks]
      operationId: getRevision
      summary: Read a revision
      parameters:
        - $ref: "#/components/parameters/task"
        - $ref: "#/components/parameters/number"
      responses:
        "200": {description: "The revision, with the task's keys as they were.", content: {application/json: {schema: {$ref: "#/components/schemas/Revision"}}}}
  /tasks/{task}/revisions/{number}/diff:
    get:
      tags: [tasks]
      operationId: diffRevisions
      summary: Compare a revision with another
      parameters:
        - $ref: "#/components/parameters/task"
        - $ref: "#/components/parameters/number"
        - {name: from, in: query, schema: {type: integer, minimum: 0, maximum: 999999999}, description: "By default, the last one before it that was published."}
      responses:
        "200":
          description: A unified diff of the script, the tests and the settings.
          content:
            application/json:
              schema: {type: object, properties: {from: {type: integer}, to: {type: integer}, diff: {type: string}}, required: [from, to, diff]}
  /tasks/{task}/revisions/{number}/restore:
    post:
      tags: [tasks]
      operationId: restoreRevision
      summary: Save an earlier revision again, as the newest
      parameters:
        - $ref: "#/components/parameters/task"
        - $ref: "#/components/parameters/number"
        - $ref: "#/components/parameters/draft"
        - $ref: "#/components/parameters/dry_run"
      responses:
        "200": {$ref: "#/components/responses/Task"}
  /endpoints:
    get:
      tags: [tasks]
      operationId: listEndpoints
      summary: List the REST endpoints of the tasks that you may edit
      responses:
        "200":
          description: In order of their tasks' names.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/TriggerState", properties: {task: {$ref: "#/components/schemas/Reference"}}, required: [task]}}}
  /runs:
    get:
      tags: [runs]
      operationId: listRuns
      summary: List runs, without their values
      description: Your own. With a task that you edit, or as an administrator, everyone's. Previews and tests are left out.
      parameters:
        - {name: task, in: query, schema: {type: string}, description: An id or a name.}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/RunStatus"}}
        - {name: started_by, in: query, schema: {type: string}, description: "A member's email address, name or id."}
        - {name: until, in: query, schema: {$ref: "#/components/schemas/Time"}, description: Runs that were asked for before this time.}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Run"}}}
  /runs/{id}:
    get:
      tags: [runs]
      operationId: getRun
      summary: Read a run
      description: For whoever started it, and the task's editors.
      parameters:
        - $ref: "#/components/parameters/run"
        - {name: output, in: query, schema: {type: boolean, default: true}, description: Whether to include the output.}
      responses:
        "200": {$ref: "#/components/responses/Run"}
  /runs/{id}/logs:
    get:
      tags: [runs]
      operationId: getRunLogs
      summary: Read a run's log lines
      parameters:
        - $ref: "#/components/parameters/run"
        - {name: after, in: query, schema: {type: integer, minimum: 0, maximum: 999999999}, description: How many lines you have read.}
      responses:
        "200":
          description: About 1 MiB at most. It is complete once no more lines will come.
          content:
            application/json:
              schema:
                type: object
                properties:
                  lines: {type: array, items: {type: string}}
                  next_after: {type: integer}
                  status: {$ref: "#/components/schemas/RunStatus"}
                  complete: {type: boolean}
                required: [lines, next_after, status, complete]
  /runs/{id}/inputs:
    get:
      tags: [runs]
      operationId: getRunInputs
      summary: Read a run's inputs
      description: For whoever started it. Editors can read those of a run that no person's call started.
      parameters:
        - $ref: "#/components/parameters/run"
      responses:
        "200": {$ref: "#/components/responses/Document"}
  /runs/{id}/steps:
    get:
      tags: [runs]
      operationId: listRunSteps
      summary: Read a run's steps
      description: Their values and errors are for editors of the task who can use all that the run could.
      parameters:
        - $ref: "#/components/parameters/run"
        - {name: attempt, in: query, schema: {type: integer, minimum: 1, maximum: 1000}, description: "By default, the latest."}
        - {name: status, in: query, schema: {$ref: "#/components/schemas/StepStatus"}}
        - {name: values, in: query, schema: {type: boolean, default: true}, description: Whether to include inputs and results.}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: In order of number.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Step"}}}
  /runs/{id}/files:
    get:
      tags: [files]
      operationId: listRunFiles
      summary: List the files that a run and its children wrote or were sent
      parameters:
        - $ref: "#/components/parameters/run"
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/File"}}}
  /runs/{id}/conversation:
    get:
      tags: [runs]
      operationId: readRunConversation
      summary: Read what a run's model was told and said
      description: For those who may read its steps' values. Whoever started an agent gets it without the tools' part.
      parameters:
        - $ref: "#/components/parameters/run"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: In order. The limit counts calls of the model.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Message"}}}
  /runs/{id}/answer:
    post:
      tags: [runs]
      operationId: answerRunQuestion
      summary: Answer an agent's question
      description: For whoever started the run.
      parameters:
        - $ref: "#/components/parameters/run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/QuestionAnswer"}}}}
      responses:
        "200": {$ref: "#/components/responses/Run"}
  /usage:
    get:
      tags: [runs]
      operationId: readModelUsage
      summary: Count the tokens that models have read and written
      description: Administrators get everyone's. Others get their own, and that of the accounts that they own.
      parameters:
        - {name: days, in: query, schema: {type: integer, minimum: 1, maximum: 3660, default: 30}, description: "In UTC, today included."}
      responses:
        "200":
          description: By member, account and model, the largest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/UsageTotal"}}}
  /usage/runs:
    get:
      tags: [runs]
      operationId: readRunUsage
      summary: Count run time and tokens, by day and by task or member
      description: Administrators get everyone's. Others get their own, and that of the tasks that they own. A run counts on the day that it ends, with its children.
      parameters:
        - {name: days, in: query, schema: {type: integer, minimum: 1, maximum: 3660, default: 30}, description: "In UTC, today included."}
        - {name: by, in: query, schema: {type: string, enum: [task, member], default: task}}
      responses:
        "200": {description: Oldest first., content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/RunUsage"}}}}}}}
  /usage/caps:
    get:
      tags: [runs]
      operationId: readCaps
      summary: Read the organization's caps, and how near it is to them
      description: For administrators.
      responses:
        "200": {description: The caps., content: {application/json: {schema: {$ref: "#/components/schemas/CapStanding"}}}}
  /runs/{id}/rerun:
    post:
      tags: [runs]
      operationId: rerun
      summary: Run a task again with the inputs of one of its runs
      description: For those who may see those inputs. The new run is your own.
      parameters:
        - $ref: "#/components/parameters/run"
      requestBody: {content: {application/json: {schema: {type: object, properties: {revision: {$ref: "#/components/schemas/Pin"}}, additionalProperties: false}}}}
      responses:
        "202": {$ref: "#/components/responses/Run"}
  /runs/{id}/stop:
    post:
      tags: [runs]
      operationId: stopRun
      summary: Stop a run
      parameters:
        - $ref: "#/components/parameters/run"
      responses:
        "200": {$ref: "#/components/responses/Run"}

  /files:
    post:
      tags: [files]
      operationId: uploadFile
      summary: Upload a file, to pass as an input
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
        - {name: media_type, in: query, schema: {type: string}, description: "By default, guessed from the name."}
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "201": {$ref: "#/components/responses/File"}
  /files/{file}:
    parameters:
      - $ref: "#/components/parameters/file"
    get:
      tags: [files]
      operationId: getFile
      summary: Read what a file is
      description: For whoever uploaded it, or may see its run's output.
      responses:
        "200": {$ref: "#/components/responses/File"}
    delete:
      tags: [files]
      operationId: deleteFile
      summary: Delete a file of your own
      responses:
        "204": {description: Deleted.}
  /files/{file}/content:
    get:
      tags: [files]
      operationId: downloadFile
      summary: Download a file
      parameters:
        - $ref: "#/components/parameters/file"
      responses:
        "200": {description: Its bytes., content: {application/octet-stream: {}}}

  /inbox:
    get:
      tags: [alerts]
      operationId: listInbox
      summary: Read of failed runs, missed schedules, held calls and accounts that need you
      parameters:
        - {name: include_read, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/InboxEntry"}}}
  /inbox/read:
    post:
      tags: [alerts]
      operationId: markInboxRead
      summary: Mark entries as read
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/EntryIds"}}}}
      responses:
        "204": {description: Marked.}
  /failure-routes:
    get:
      tags: [alerts]
      operationId: getFailureRoutes
      summary: Read where word of any task's failure goes
      description: For administrators.
      responses:
        "200": {description: The routes., content: {application/json: {schema: {$ref: "#/components/schemas/RouteList"}}}}
    put:
      tags: [alerts]
      operationId: replaceFailureRoutes
      summary: Replace them
      description: For administrators.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RouteList"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}

  /accounts/{account}/connect:
    post:
      tags: [accounts]
      operationId: connectAccount
      summary: Switch an account on, and read its upstream
      description: If a person has to sign in there, the answer has a connect_url for their browser.
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200": {$ref: "#/components/responses/Account"}
  /accounts/{account}/disconnect:
    post:
      tags: [accounts]
      operationId: disconnectAccount
      summary: Switch an account off
      description: Calls under way are ended. Its OAuth sign-ins are revoked at the upstream, and its keys are kept.
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200": {$ref: "#/components/responses/Account"}
  /accounts/{account}/refresh:
    post:
      tags: [accounts]
      operationId: refreshAccount
      summary: Read an account's tools again
      description: For those who manage it.
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200": {$ref: "#/components/responses/Account"}
  /accounts/{account}/log:
    get:
      tags: [accounts]
      operationId: getAccountLog
      summary: Read a hosted server's standard error, and the hosts that it was refused
      description: For those who manage the account. Of the servers that callers have for themselves, each sees the lines of their own.
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200":
          description: Empty for an account of another type.
          content:
            application/json:
              schema:
                type: object
                properties:
                  processes: {type: integer, description: "How many servers are running for it, callers' own included."}
                  lines:
                    type: array
                    description: The last 200, the oldest first.
                    items: {type: object, properties: {time: {type: string, format: date-time}, text: {type: string}}, required: [time, text]}
                  refused_hosts: {type: array, items: {type: string}, description: Those that the account still does not list.}
                required: [processes, lines, refused_hosts]
  /accounts/{account}/tool-changes:
    get:
      tags: [accounts]
      operationId: listAccountToolChanges
      summary: See the new and changed tools that wait for an editor of the account
      parameters:
        - $ref: "#/components/parameters/account"
      responses:
        "200": {$ref: "#/components/responses/ToolChanges"}
  /accounts/{account}/tool-changes/accept:
    post:
      tags: [accounts]
      operationId: acceptAccountToolChanges
      summary: Accept changed tools for all that uses the account, and new ones for agents
      parameters:
        - $ref: "#/components/parameters/account"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ToolAcceptance"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /connectors:
    get:
      tags: [connectors]
      operationId: listConnectors
      summary: List the catalog of connectors
      responses:
        "200":
          description: In order of id.
          content:
            application/json:
              schema:
                type: object
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/CatalogEntry"}}
                  redirect_url: {type: string, description: What an OAuth app at any upstream has to allow.}
                  has_registry: {type: boolean, description: Whether the operator has named an MCP registry to search.}
                required: [results, redirect_url, has_registry]
  /connectors/import:
    post:
      tags: [connectors]
      operationId: importMcpConfig
      summary: Make accounts of the servers in an MCP client's config file, or of a server.json
      description: A config file's entry that cannot be an account is left out, with a warning that says why. The keys of hosted servers become secrets.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody:
        required: true
        content:
          application/json: {schema: {type: object, description: "Has mcpServers or servers, or is a server.json."}}
          text/plain: {schema: {type: string, description: "The same, or Codex's config.toml."}}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /connectors/registry:
    get:
      tags: [connectors]
      operationId: searchMcpRegistry
      summary: Search the MCP registry that the operator has named
      description: The answer is 404 if there is none.
      parameters:
        - {name: search, in: query, schema: {type: string, minLength: 3, maxLength: 200}, description: Part of a server's name.}
        - {name: cursor, in: query, schema: {type: string, maxLength: 1000}, description: From the page before.}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 30}}
      responses:
        "200":
          description: The latest version of each server that is not deleted.
          content:
            application/json:
              schema:
                type: object
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/RegistryServer"}}
                  cursor: {type: string}
                required: [results]
  /connectors/registry/import:
    post:
      tags: [connectors]
      operationId: importRegistryServer
      summary: Make an account of a server in the MCP registry
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RegistryImport"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}
  /allowed-connectors:
    get:
      tags: [connectors]
      operationId: getAllowedConnectors
      summary: Read which connectors the organization may use
      responses:
        "200": {description: The rules., content: {application/json: {schema: {$ref: "#/components/schemas/AllowedConnectors"}}}}
    put:
      tags: [connectors]
      operationId: replaceAllowedConnectors
      summary: Replace those rules
      description: For administrators. An account that they no longer allow is kept, and serves nothing.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/AllowedConnectors"}}}}
      responses:
        "200": {$ref: "#/components/responses/Report"}

  /approvals:
    get:
      tags: [approvals]
      operationId: listApprovals
      summary: List the held calls that are yours to decide, or that your clients made
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/ApprovalStatus"}}
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first, and without their arguments.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Approval"}}}
  /approvals/{approval}:
    get:
      tags: [approvals]
      operationId: getApproval
      summary: Read a held call, with its exact arguments
      parameters:
        - $ref: "#/components/parameters/approval"
      responses:
        "200": {$ref: "#/components/responses/Approval"}
  /approvals/{approval}/approve:
    post:
      tags: [approvals]
      operationId: approveCall
      summary: Let a held call be made, once
      description: Not with the key that made the call or started its run, nor with one that this key made.
      parameters:
        - $ref: "#/components/parameters/approval"
      responses:
        "200": {$ref: "#/components/responses/Approval"}
  /approvals/{approval}/deny:
    post:
      tags: [approvals]
      operationId: denyCall
      summary: Refuse a held call
      parameters:
        - $ref: "#/components/parameters/approval"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Denial"}}}}
      responses:
        "200": {$ref: "#/components/responses/Approval"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: A platform key.}
    platformKey: {type: apiKey, in: header, name: x-platform-key}
  parameters:
    keep_descendants: {name: keep_descendants, in: query, schema: {type: boolean}, description: "Keep the keys and tokens that were made with it, and those that they made."}
    dry_run: {name: dry_run, in: query, schema: {type: boolean}, description: Answer as if it were done and change nothing. No upstream is contacted.}
    accept_new_tools: {name: accept_new_tools, in: query, schema: {type: boolean}, description: "Accept the tools that are new, changed or no longer read-only, in the servers and accounts that you save."}
    draft: {name: draft, in: query, schema: {type: boolean}, description: "Save a task's change as its draft revision, which callers do not get."}
    skip_tests: {name: skip_tests, in: query, schema: {type: boolean}, description: Publish a task's code without running its tests.}
    expected_version: {name: expected_version, in: query, schema: {type: integer, minimum: 1}, description: Refuse if the resource has another version.}
    cursor: {name: cursor, in: query, schema: {type: string}, description: From the page before.}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    member: {name: member, in: path, required: true, schema: {$ref: "#/components/schemas/Handle"}}
    server: {name: server, in: path, required: true, schema: {type: string}, description: Its id or slug.}
    task: {name: task, in: path, required: true, schema: {type: string}, description: Its id or name.}
    account: {name: account, in: path, required: true, schema: {type: string}, description: Its id or name.}
    approval: {name: approval, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    number: {name: number, in: path, required: true, schema: {type: integer}}
    file: {name: file, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    run: {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}, description: The execution id.}
    official_address: {name: address, in: query, schema: {type: string, enum: [/mcp, /agent-builder/mcp, /agent-builder/knowledge/mcp, /agent-executor/v1/mcp, /app-builder/api/v1/mcp]}, description: Only the calls at this address.}
    caller: {name: caller, in: query, schema: {type: string}, description: A present or former member.}
    tool_name: {name: tool, in: path, required: true, schema: {type: string}}
    tool: {name: tool, in: query, schema: {type: string}}
    status: {name: status, in: query, schema: {$ref: "#/components/schemas/CallStatus"}}
    since: {name: since, in: query, schema: {$ref: "#/components/schemas/Time"}}
    until: {name: until, in: query, schema: {$ref: "#/components/schemas/Time"}}
  responses:
    Problem: {description: A refusal or a failure., content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}}
    Document: {description: The document., content: {application/json: {schema: {type: object}}}}
    Report: {description: What was changed., content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
    ToolChanges: {description: What waits to be accepted., content: {application/json: {schema: {$ref: "#/components/schemas/ToolChanges"}}}}
    Member: {description: The member., content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}}
    Organization: {description: The organization., content: {application/json: {schema: {$ref: "#/components/schemas/Organization"}}}}
    File: {description: The file., content: {application/json: {schema: {$ref: "#/components/schemas/File"}}}}
    Approval: {description: The held call., content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}}
    Preview:
      description: The tools are those of tools/list.
      content:
        application/json:
          schema:
            type: object
            properties: {name: {type: string}, instructions: {type: string}, tools: {type: array, items: {$ref: "#/components/schemas/ListedTool"}}}
            required: [name, instructions, tools]
    ToolResult: {description: "The result of tools/call, even if the tool failed.", content: {application/json: {schema: {$ref: "#/components/schemas/ToolResult"}}}}
    Run: {description: The run., content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}}
  schemas:
    Id: {type: string, format: uuid, pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"}
    Time: {type: string, format: date-time}
    Page:
      type: object
      properties: {results: {type: array}, cursor: {type: string, description: Present when there is more.}}
      required: [results]
    Faults:
      type: array
      items:
        type: object
        properties:
          pointer: {type: string, description: A JSON Pointer into the request's body.}
          detail: {type: string}
          code: {type: string, description: "tools_not_accepted, for a warning of new or changed tools. Others have none."}
        required: [pointer, detail]
    Problem:
      type: object
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: For people.}
        code: {type: string, description: For programs. A code never changes its meaning.}
        category: {enum: [user, external, resources, internal]}
        errors: {$ref: "#/components/schemas/Faults"}
        upstream:
          type: object
          description: How an upstream answered, if that is the cause.
          properties: {status: {type: integer}, retry_after: {type: integer, description: In seconds.}}
      required: [title, status, detail, code, category]
    Reference:
      type: object
      properties: {kind: {type: string}, name: {type: string}, id: {$ref: "#/components/schemas/Id"}}
      required: [kind, name, id]
    Report:
      type: object
      properties:
        dry_run: {type: boolean}
        changes:
          type: array
          items:
            $ref: "#/components/schemas/Reference"
            properties:
              action: {enum: [created, updated, unchanged, deleted, restored]}
              changed: {type: array, items: {type: string}, description: The keys that an update altered.}
              diff: {type: string, description: "In a dry run, a unified diff of a task's code and settings."}
            required: [action]
        warnings: {$ref: "#/components/schemas/Faults"}
      required: [dry_run, changes, warnings]
    PrunedItem:
      $ref: "#/components/schemas/Reference"
      properties:
        pruned_at: {$ref: "#/components/schemas/Time"}
        expires_at: {$ref: "#/components/schemas/Time", description: When it is deleted for good.}
        documents: {type: integer, description: "Of a folder, with its archived ones. Missing while the memory service is down."}
        runs: {type: integer, description: Of a task.}
      required: [pruned_at, expires_at]
    Restoration:
      type: object
      properties: {name: {type: string, description: "Another name, or for a server another slug. Not for a secret or a member."}}
      additionalProperties: false

    Resource:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        description: {type: string}
        owner: {type: string}
        permission: {type: string, description: "Yours: a word that its shares use, full for its owner and administrators, or none if you have just given it away."}
        version: {type: integer}
        created_at: {$ref: "#/components/schemas/Time"}
        updated_at: {$ref: "#/components/schemas/Time"}
        used_by: {type: array, items: {$ref: "#/components/schemas/Reference"}, description: For its owner and administrators.}
        warnings: {$ref: "#/components/schemas/Faults", description: After a save.}
      required: [id, name, description, owner, permission, version, created_at, updated_at]
    Offering:
      type: object
      properties:
        operations:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              description: {type: string}
              input_schema: {type: object}
              writes: {type: boolean}
              supervised: {type: boolean}
              annotations: {type: object, description: "An upstream's title, hints and _meta."}
            required: [name, description, input_schema, writes]
    ProjectState: {type: object}
    SecretState: {type: object, properties: {has_value: {type: boolean}}, required: [has_value]}
    FolderState: {$ref: "#/components/schemas/Offering"}
    GraphState: {$ref: "#/components/schemas/Offering"}
    AccountState:
      $ref: "#/components/schemas/Offering"
      properties:
        state: {enum: [connected, needs_reconnection, disconnected, not_initialized]}
        allowed: {type: boolean, description: Whether the organization allows its upstream.}
        problem: {type: string, description: Why its upstream could not be read the last time. For those who manage it.}
        connect_url: {type: string, description: "From connect and refresh: where someone who manages it signs it in."}
        own_connect_url: {type: string, description: "Where a member connects their own credential, for each_caller."}
        tool_states:
          type: array
          description: All of the upstream's tools, those that are switched off too. For those who manage it.
          items:
            type: object
            properties: {name: {type: string}, enabled: {type: boolean}, writes: {type: boolean}, supervision: {enum: [allow, ask]}, warning: {type: string}}
            required: [name, enabled, writes, supervision]
        changed_tools: {type: array, items: {type: string}, description: The new and changed tools that wait to be accepted. For those who manage it.}
      required: [state, allowed]
    CatalogEntry:
      type: object
      properties:
        id: {type: string, pattern: "^[a-z0-9][a-z0-9_-]{0,99}$"}
        name: {type: string}
        category: {type: string}
        description: {type: string}
        docs: {type: string, description: The vendor's page that its address and way of signing in come from.}
        tried_live: {type: boolean, description: Whether it has been tried against the real service.}
        notes: {type: string, description: What to do before connecting.}
        allowed: {type: boolean, readOnly: true}
        fields:
          type: array
          items:
            type: object
            properties: {name: {type: string, pattern: "^\\w+$"}, label: {type: string}, secret: {type: boolean}, default: {type: [string, integer]}}
            required: [name, label]
            additionalProperties: false
        account: {type: object, description: "The keys of an account, with a url or a command, and {{placeholders}} for the fields."}
      required: [id, name, category, description, account]
      additionalProperties: false
    RegistryServer:
      type: object
      properties:
        name: {type: string, description: As in io.github.example/weather.}
        title: {type: string, description: The name that its account gets by default.}
        version: {type: string}
        description: {type: string}
        deprecated: {type: boolean}
        options:
          type: array
          description: The ways in which it can be an account, the default first. There may be none.
          items:
            type: object
            properties:
              via: {enum: [remote, npm, pypi]}
              target: {type: string, description: "Its URL, or its package and version."}
              inputs:
                type: array
                items:
                  type: object
                  properties: {name: {type: string}, description: {type: string}, secret: {type: boolean}, required: {type: boolean}, default: {type: string}}
                  required: [name, secret, required]
            required: [via, target, inputs]
      required: [name, title, version, description, deprecated, options]
    RegistryImport:
      type: object
      properties:
        server: {type: string, maxLength: 200, pattern: "^[A-Za-z0-9.-]+/[A-Za-z0-9._-]+$", examples: [io.github.example/weather]}
        version: {type: string, maxLength: 255, pattern: "^[A-Za-z0-9]", description: "By default, the latest."}
        name: {type: string, minLength: 1, maxLength: 200, description: The account's name.}
        via: {enum: [remote, npm, pypi]}
        inputs:
          type: object
          description: Values for the option's inputs, each of which may be $secret.NAME. One that is required and left out becomes a secret with no value.
          additionalProperties: {type: string, maxLength: 8000}
          maxProperties: 100
      required: [server]
      additionalProperties: false
    ApprovalStatus: {enum: [pending, approved, started, failed, denied, expired, cancelled]}
    Approval:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id", description: Also the execution id that a server's client was given.}
        status: {$ref: "#/components/schemas/ApprovalStatus"}
        account: {$ref: "#/components/schemas/Reference", description: "What the call is to. For a guardrail or a plan, that may be another kind of resource."}
        guardrail: {$ref: "#/components/schemas/Reference", description: The one that asks.}
        operation: {type: string}
        arguments: {type: object}
        requested_by: {type: string}
        server_id: {$ref: "#/components/schemas/Id"}
        execution_id: {$ref: "#/components/schemas/Id", description: The run that made the call.}
        yours_to_decide: {type: boolean}
        created_at: {$ref: "#/components/schemas/Time"}
        expires_at: {$ref: "#/components/schemas/Time"}
        decided_by: {type: string}
        decided_at: {$ref: "#/components/schemas/Time"}
        reason: {type: string, description: "Why it was denied, or could not be made."}
      required: [id, status, account, operation, requested_by, yours_to_decide, created_at, expires_at]
    ToolChanges:
      type: object
      properties:
        results:
          type: array
          items:
            type: object
            properties:
              account: {type: string}
              operation: {type: string}
              kind: {enum: [new, changed]}
              diff: {type: string, description: A unified diff from the accepted version to the upstream's.}
            required: [account, operation, kind, diff]
        digest: {type: string, description: Stands for exactly these changes.}
      required: [results, digest]
    ToolAcceptance:
      type: object
      properties: {digest: {type: string, description: "That of the changes that you saw. If there are others by now, the answer is 409."}}
      additionalProperties: false
    Denial:
      type: object
      properties: {reason: {type: string, maxLength: 2000, description: The caller is told this.}}
      additionalProperties: false
    TaskState:
      $ref: "#/components/schemas/Offering"
      properties:
        kind: {enum: [script, prompt, agent]}
        revision: {type: integer, description: The published one.}
        draft_revision: {type: integer, description: "For editors, if there is one."}
        draft: {type: object, additionalProperties: true, description: The keys of the task that the draft revision holds. One that it removes is null.}
        trigger_states:
          type: array
          description: How each trigger is doing. For editors.
          items: {$ref: "#/components/schemas/TriggerState"}
      required: [revision]
    TriggerState:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        type: {enum: [schedule, webhook, endpoint, kafka, memory]}
        state: {enum: [active, paused, inactive, access_lost, topic_refused]}
        url: {type: string}
        next_at: {$ref: "#/components/schemas/Time"}
      required: [id, name, type, state]
    Revision:
      type: object
      properties: {number: {type: integer}, author: {type: string}, created_at: {$ref: "#/components/schemas/Time"}, published: {type: boolean, description: "Whether callers get it, or once did."}}
      required: [number, author, created_at, published]
    ServerState:
      type: object
      properties:
        url: {type: string, description: The address for MCP clients.}
        serving:
          type: array
          description: How each source is doing. For editors.
          items:
            $ref: "#/components/schemas/Reference"
            properties:
              added_by: {type: string}
              state: {enum: [serving, access_lost, inactive]}
              tools:
                type: array
                items:
                  type: object
                  properties: {name: {type: string}, operation: {type: string}, writes: {type: boolean}}
                  required: [name, operation, writes]
              unseen: {type: array, items: {type: string}, description: Operations that are held back until an editor accepts them.}
              changed: {type: array, items: {type: string}, description: Operations that are served in an earlier version than the upstream's.}
            required: [added_by, state, tools, unseen]
      required: [url]
    SecretValue:
      type: object
      properties:
        value: {$ref: "#/components/schemas/SecretText"}
        owner: {$ref: "#/components/schemas/Handle", description: "Needed if it is another person's, and they are no administrator."}
      required: [value]
      additionalProperties: false

    Member:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        email: {type: string}
        role: {$ref: "#/components/schemas/Role"}
        service_account: {type: boolean}
        by_group: {type: boolean, description: Whether their groups decide their membership and role.}
        active: {type: boolean}
        deactivated_by: {enum: [administrator, provider], description: SCIM counts as an administrator. What the identity provider did ends when the person signs in through it.}
        joined_at: {$ref: "#/components/schemas/Time"}
      required: [id, name, role, service_account, by_group, active, joined_at]
    GroupList:
      type: object
      properties: {groups: {type: array, items: {$ref: "#/components/schemas/ManifestGroup"}}}
      required: [groups]
      additionalProperties: false
    MemberChange:
      type: object
      properties: {name: {$ref: "#/components/schemas/Name"}, role: {$ref: "#/components/schemas/Role"}, active: {type: boolean}}
      additionalProperties: false
    Dependents:
      type: object
      properties:
        owns: {type: array, items: {$ref: "#/components/schemas/Reference"}}
        lends:
          type: array
          description: The sources of servers and the bindings of tasks that work with the member's access.
          items:
            type: object
            properties: {source: {$ref: "#/components/schemas/Reference"}, to: {$ref: "#/components/schemas/Reference"}}
            required: [source, to]
        tokens: {type: integer}
      required: [owns, lends, tokens]
    Organization:
      type: object
      properties: {id: {$ref: "#/components/schemas/Id"}, name: {type: string}, role: {$ref: "#/components/schemas/Role"}, require_second_factor: {type: boolean}, guardrails: {type: array, items: {type: string}}, warnings: {$ref: "#/components/schemas/Faults"}}
      required: [id, name, role]
    OrganizationChange:
      type: object
      properties:
        name: {$ref: "#/components/schemas/Name"}
        require_second_factor: {type: boolean, description: Whether a password opens the organization only with a code from an authenticator app.}
        caps: {$ref: "#/components/schemas/Caps"}
        guardrails: {$ref: "#/components/schemas/GuardrailNames", description: Replaces the list of those that hold for every call.}
      additionalProperties: false
    OrganizationName:
      type: object
      properties: {name: {$ref: "#/components/schemas/Name"}}
      required: [name]
      additionalProperties: false
    AuditEntry:
      type: object
      properties:
        id: {type: integer, description: The entry_id of its record on Kafka.}
        at: {$ref: "#/components/schemas/Time"}
        actor: {type: string, description: Missing for the installation's operator or identity provider.}
        action: {enum: [created, updated, deleted, restored, revoked, exported, approved, denied]}
        subject: {$ref: "#/components/schemas/Reference"}
        changed: {type: array, items: {type: string}}
        details: {type: object, description: The new values of those keys that bear on access. Never a credential.}
      required: [id, at, action, subject, changed, details]

    Scopes: {type: array, items: {enum: ["mcp:tools:call", "api:read", "api:write", "apps:build"]}, minItems: 1, description: "Without this, all that its owner may do."}
    OwnAccess:
      type: array
      description: What a server's tools do with their caller's own access or identity.
      items:
        type: object
        properties: {description: {type: string}, tools: {type: array, items: {type: string}}}
        required: [description, tools]
    NewToken:
      type: object
      properties:
        own_access:
          type: string
          pattern: "^(none|[0-9a-f]{64})$"
          description: >-
            A server token gets the tools that use its owner's own access as they are now, and the answer lists them.
            With `none` it gets none of them. With the `digest` of GET /servers/{server}/own-access, it is refused if they have changed since.
        server: {type: string, description: "The slug or id of the one server that it opens. Without this or a task, a platform key."}
        task: {type: string, description: "The name or id of the one task that it starts. It also follows, answers and stops the runs of that task that its owner has started."}
        name: {type: string, maxLength: 200}
        scopes: {$ref: "#/components/schemas/Scopes"}
        expires_at: {$ref: "#/components/schemas/Time"}
        for: {$ref: "#/components/schemas/Handle", description: A service account. For administrators.}
      additionalProperties: false
    TokenValue:
      type: object
      properties: {token: {type: string}}
      required: [token]
      additionalProperties: false
    Token:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        ends_with: {type: string}
        client_id: {type: string, description: "Of a signed-in app, in place of ends_with."}
        scopes: {$ref: "#/components/schemas/Scopes"}
        owner: {type: string}
        server: {type: string, description: Missing for a platform key and for a task's key.}
        task: {type: string}
        made_by: {type: array, items: {$ref: "#/components/schemas/Id"}, description: "The key that made it, then the key that made that one, and so on. Revoking any of them ends it."}
        created_at: {$ref: "#/components/schemas/Time"}
        expires_at: {$ref: "#/components/schemas/Time"}
        last_used_at: {$ref: "#/components/schemas/Time", description: To within a minute.}
        access_lost: {type: boolean, description: "Its owner cannot use its server or task at present, so it is refused. It works again if they regain the access."}
        withheld_tools: {type: array, items: {type: string}, description: "In one server's list: the tools that use its owner's own access, and that it was not made for."}
      required: [id, name, owner, created_at]

    ListedTool:
      type: object
      properties: {name: {type: string}, description: {type: string}, inputSchema: {type: object}, annotations: {type: object}, _meta: {type: object}}
      required: [name, inputSchema]
    ToolCall: {type: object, properties: {arguments: {type: object}}, additionalProperties: false}
    ToolResult:
      type: object
      properties: {content: {type: array, items: {type: object}}, structuredContent: {}, isError: {type: boolean}}
    CallPeriod:
      type: object
      properties:
        start: {$ref: "#/components/schemas/Time"}
        calls: {type: integer}
        errors: {type: integer}
        p50_ms: {type: integer}
        p95_ms: {type: integer}
      required: [start, calls, errors, p50_ms, p95_ms]
    CallStatus: {enum: [success, error, running], description: A call is running if it handed back an execution id.}
    Call:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        caller: {type: string}
        authentication: {type: string, description: "Such as oauth, server_token, platform_key or console."}
        token_id: {$ref: "#/components/schemas/Id"}
        tool: {type: string}
        started_at: {$ref: "#/components/schemas/Time"}
        duration_ms: {type: integer}
        status: {$ref: "#/components/schemas/CallStatus"}
        argument_names: {type: array, items: {type: string}}
        response_bytes: {type: integer}
        error_code: {type: string}
        error: {type: string, description: "In qbash's own words, never a task's or an upstream's."}
        execution_id: {$ref: "#/components/schemas/Id"}
        run_url: {type: string}
        address: {type: string, description: "In the official server's log, the path that was called."}
        fired_checks: {$ref: "#/components/schemas/FiredChecks"}
      required: [id, caller, authentication, tool, started_at, duration_ms, status, argument_names, response_bytes]
    ToolStats:
      type: object
      properties:
        tool: {type: string}
        calls: {type: integer}
        errors: {type: integer}
        p50_ms: {type: integer}
        p95_ms: {type: integer}
        max_ms: {type: integer}
      required: [tool, calls, errors, p50_ms, p95_ms, max_ms]

    RunStatus: {enum: [queued, running, awaiting_retry, terminating, success, error, timeout, cancelled, stopped]}
    Run:
      type: object
      properties:
        execution_id: {$ref: "#/components/schemas/Id"}
        task_id: {$ref: "#/components/schemas/Id"}
        revision: {type: integer}
        mode: {enum: [live, preview, test, build, code], description: A turn of the builder and a snippet of run_code have no task.}
        usage: {$ref: "#/components/schemas/Usage", description: "Of models, by it and its children."}
        conversation_id: {$ref: "#/components/schemas/Id", description: Of an agent's run. Give it among the inputs of the next run to go on.}
        origin:
          type: object
          properties:
            cause: {enum: [call, task, schedule, webhook, endpoint, kafka, memory, failure]}
            member_id: {$ref: "#/components/schemas/Id", description: "Whoever started it, or made its trigger."}
            token_id: {$ref: "#/components/schemas/Id", description: Of the token that sent a snippet.}
            server_id: {$ref: "#/components/schemas/Id"}
            parent_id: {$ref: "#/components/schemas/Id"}
            trigger_id: {$ref: "#/components/schemas/Id"}
            trigger: {type: string, description: The trigger's name.}
            event_id: {type: string, description: "A schedule's tick, or a delivery's or a record's id."}
          required: [cause, member_id]
        status: {$ref: "#/components/schemas/RunStatus"}
        attempts: {type: integer}
        created_at: {$ref: "#/components/schemas/Time"}
        started_at: {$ref: "#/components/schemas/Time"}
        finished_at: {$ref: "#/components/schemas/Time"}
        next_attempt_at: {$ref: "#/components/schemas/Time"}
        progress:
          type: object
          description: Until it ends.
          properties:
            log_lines: {type: integer}
            latest_log_line: {type: string}
            approval_id: {$ref: "#/components/schemas/Id", description: A held call that waits for whoever started the run.}
            question:
              type: object
              description: One that an agent waits to have answered.
              properties: {gate_id: {$ref: "#/components/schemas/Id"}, question: {type: string}, options: {type: array, items: {type: string}}}
              required: [gate_id, question]
        output: {description: Any JSON value.}
        error:
          type: object
          properties:
            code: {type: string}
            message: {type: string}
            line: {type: integer, description: In the script.}
            traceback: {type: string, description: For the editors who can see its steps' values.}
        files:
          type: array
          description: The first 20 that the output names.
          items:
            type: object
            properties:
              file_id: {$ref: "#/components/schemas/Id"}
              name: {type: string}
              media_type: {type: string}
              size: {type: integer}
              url: {type: string, description: A page of the console that opens it.}
            required: [file_id, name, media_type, size, url]
        withheld: {type: string, description: "Why its values are not shown, if they are not."}
        blocked:
          type: object
          description: What a preview and its children would have written.
          properties:
            count: {type: integer}
            writes:
              type: array
              description: The first 200. Their inputs are shown as steps' are.
              items:
                type: object
                properties: {execution_id: {$ref: "#/components/schemas/Id"}, step: {type: integer}, name: {type: string}, inputs: {}, cut: {type: boolean}}
                required: [execution_id, step, name, cut]
          required: [count, writes]
      required: [execution_id, revision, mode, origin, status, attempts, created_at]
    QuestionAnswer:
      type: object
      properties: {gate_id: {$ref: "#/components/schemas/Id"}, value: {description: Any JSON value.}}
      required: [gate_id, value]
      additionalProperties: false
    Message:
      type: object
      properties:
        step: {type: integer, description: The call of the model that it went into or came from.}
        role: {enum: [user, assistant, tool]}
        content: {type: string}
        tool_calls: {type: array, items: {type: object, properties: {id: {type: string}, name: {type: string}, arguments: {type: string}}}}
        tool_call_id: {type: string}
        is_error: {type: boolean}
      required: [step]
    Usage:
      type: object
      properties: {input_tokens: {type: integer}, output_tokens: {type: integer}}
      required: [input_tokens, output_tokens]
    UsageTotal:
      $ref: "#/components/schemas/Usage"
      properties:
        member: {type: string}
        account_id: {$ref: "#/components/schemas/Id"}
        account: {type: string, description: Missing once it is deleted.}
        model: {type: string}
        calls: {type: integer}
      required: [member, account_id, model, calls]
    RunUsage:
      $ref: "#/components/schemas/Usage"
      properties:
        day: {type: string, format: date}
        task_id: {$ref: "#/components/schemas/Id", description: The builder and snippets have none.}
        task: {type: string, description: Missing once it is deleted.}
        member: {type: string}
        runs: {type: integer}
        run_seconds: {type: number, description: Without sleeps and waits for a person.}
      required: [day, runs, run_seconds]
    CapStanding:
      type: object
      properties: {caps: {$ref: "#/components/schemas/Caps"}, model_tokens_this_month: {type: integer}, stored_file_bytes: {type: integer}}
      required: [caps, model_tokens_this_month, stored_file_bytes]
    Pin: {type: integer, minimum: 1, maximum: 999999999, description: The revision to run in place of the present one.}
    NewRun: {type: object, properties: {inputs: {type: object}, revision: {$ref: "#/components/schemas/Pin"}}, additionalProperties: false}
    StepStatus: {enum: [running, success, error, blocked, interrupted]}
    Step:
      type: object
      properties:
        attempt: {type: integer}
        number: {type: integer}
        parent: {type: integer, description: The named step that it is inside.}
        name: {type: string}
        status: {$ref: "#/components/schemas/StepStatus"}
        started_at: {$ref: "#/components/schemas/Time"}
        finished_at: {$ref: "#/components/schemas/Time"}
        inputs: {}
        result: {}
        error: {type: string}
        cut: {type: boolean, description: "Whether a value was too long. It is then a string with the start of its JSON, or is missing."}
        child_id: {$ref: "#/components/schemas/Id", description: The run that it started.}
      required: [attempt, number, name, status, started_at, cut]
    File:
      type: object
      properties:
        file_id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        media_type: {type: string}
        size: {type: integer}
        execution_id: {$ref: "#/components/schemas/Id"}
      required: [file_id, name, media_type, size]

    InboxEntry:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        kind: {type: string, description: "Such as run_failed, schedule_missed, change_missed, needs_reconnection, approval_waiting, tools_changed or alert_failed."}
        subject: {$ref: "#/components/schemas/Reference"}
        execution_id: {$ref: "#/components/schemas/Id"}
        message: {type: string}
        count: {type: integer, description: How often it has happened while unread. The message is the latest.}
        first_at: {$ref: "#/components/schemas/Time"}
        last_at: {$ref: "#/components/schemas/Time"}
        read_at: {$ref: "#/components/schemas/Time"}
      required: [id, kind, subject, message, count, first_at, last_at]
    EntryIds:
      type: object
      properties: {ids: {type: array, items: {$ref: "#/components/schemas/Id"}, maxItems: 1000}}
      required: [ids]
      additionalProperties: false
    RouteList:
      type: object
      properties: {on_failure: {$ref: "#/components/schemas/FailureRoutes"}}
      required: [on_failure]
      additionalProperties: false
