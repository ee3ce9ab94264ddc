paths:
  /apps/{app}/page:
    get:
      tags: [apps]
      operationId: getAppPage
      summary: Read an app's page as a host shows it
      parameters:
        - {name: app, in: path, required: true, schema: {type: string}, description: "Its id, slug or name."}
        - {name: draft, in: query, schema: {type: boolean}, description: "Its newest revision, for its editors."}
      responses:
        "200": {description: Show it only in a sandbox., content: {application/json: {schema: {$ref: "#/components/schemas/AppPage"}}}}
  /apps/{app}/tools/{tool}/calls:
    post:
      tags: [apps]
      operationId: callAppTool
      summary: Call one of the tools of an app's page
      description: The calls are in the log of the server that has the app's id.
      parameters:
        - $ref: "#/components/parameters/app"
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ToolCall"}}}}
      responses:
        "200": {$ref: "#/components/responses/ToolResult"}
  /apps/{app}/draft/tools/{tool}/calls:
    post:
      tags: [apps]
      operationId: callDraftAppTool
      summary: Call one of the tools of an app's draft
      description: For its editors. Its writes are real.
      parameters:
        - $ref: "#/components/parameters/app"
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ToolCall"}}}}
      responses:
        "200": {$ref: "#/components/responses/ToolResult"}
  /apps/{app}/page-errors:
    post:
      tags: [apps]
      operationId: reportPageError
      summary: Report what a page threw in a preview
      parameters:
        - $ref: "#/components/parameters/app"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/PageError"}}}}
      responses:
        "204": {description: The builder will be told.}
  /apps/{app}/publish:
    post:
      tags: [apps]
      operationId: publishApp
      summary: Give viewers an app's draft
      parameters:
        - $ref: "#/components/parameters/app"
        - {name: expected_revision, in: query, schema: {type: integer, minimum: 1, maximum: 2147483647}, description: The revision that you have reviewed.}
      responses:
        "200": {$ref: "#/components/responses/App"}
  /apps/{app}/draft:
    delete:
      tags: [apps]
      operationId: discardAppDraft
      summary: Discard an app's draft, which stays in its history
      parameters:
        - $ref: "#/components/parameters/app"
      responses:
        "200": {$ref: "#/components/responses/App"}
  /apps/{app}/revisions:
    get:
      tags: [apps]
      operationId: listAppRevisions
      summary: List an app's revisions
      parameters:
        - $ref: "#/components/parameters/app"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200": {description: Newest first., content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/AppRevision"}}}}}}}
  /apps/{app}/revisions/{number}/diff:
    get:
      tags: [apps]
      operationId: diffAppRevision
      summary: See what a revision changed
      description: A draft is compared with what viewers get, and any other revision with the one before.
      parameters:
        - $ref: "#/components/parameters/app"
        - {name: number, in: path, required: true, schema: {type: integer, minimum: 1, maximum: 2147483647}}
      responses:
        "200": {description: A unified diff., content: {application/json: {schema: {type: object, properties: {diff: {type: string}}, required: [diff]}}}}
  /apps/{app}/revisions/{number}/restore:
    post:
      tags: [apps]
      operationId: restoreAppRevision
      summary: Save an earlier revision again, as the newest
      parameters:
        - $ref: "#/components/parameters/app"
        - {name: number, in: path, required: true, schema: {type: integer, minimum: 1, maximum: 2147483647}}
        - $ref: "#/components/parameters/draft"
      responses:
        "200": {$ref: "#/components/responses/App"}
  /apps/{app}/export:
    get:
      tags: [manifest]
      operationId: exportApp
      summary: Export one app with all that it uses
      description: For its editors. Records, shares and credentials are left out.
      parameters:
        - $ref: "#/components/parameters/app"
        - {name: documents, in: query, schema: {type: boolean, default: true}, description: Whether to include its folders' documents.}
      responses:
        "200": {description: The export., content: {application/json: {schema: {$ref: "#/components/schemas/TaskBundle"}}}}
  /app-builder/tools/{tool}/calls:
    post:
      tags: [apps]
      operationId: callAppBuilderTool
      summary: Call a tool of the App Builder server
      parameters:
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ToolCall"}}}}
      responses:
        "200": {$ref: "#/components/responses/ToolResult"}
  /app-builder/sessions:
    get:
      tags: [apps]
      operationId: listAppBuilds
      summary: Find your latest build of an app
      parameters:
        - {name: app, in: query, schema: {type: string}, description: "Without this, one that has not saved its app yet."}
      responses:
        "200": {description: None or one. Its session_id is its build_id., content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/BuilderSession"}}}}}}}
  /accounts/{account}/tools/{tool}/view:
    get:
      tags: [accounts]
      operationId: getToolView
      summary: Read the MCP Apps view of one of an account's tools
      parameters:
        - $ref: "#/components/parameters/account"
        - $ref: "#/components/parameters/tool_name"
      responses:
        "200": {$ref: "#/components/responses/ToolView"}
  /accounts/{account}/tools/{tool}/view/requests:
    post:
      tags: [accounts]
      operationId: answerAccountView
      summary: Call a tool or read a resource for that view
      description: A view reaches only its own source, by its upstream's names.
      parameters:
        - $ref: "#/components/parameters/account"
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ViewRequest"}}}}
      responses:
        "200": {$ref: "#/components/responses/ViewAnswer"}
  /servers/{server}/tools/{tool}/view:
    get:
      tags: [servers]
      operationId: getServerToolView
      summary: Read the MCP Apps view of one of a server's tools
      parameters:
        - $ref: "#/components/parameters/server"
        - $ref: "#/components/parameters/tool_name"
      responses:
        "200": {$ref: "#/components/responses/ToolView"}
  /servers/{server}/tools/{tool}/view/requests:
    post:
      tags: [servers]
      operationId: answerServerView
      summary: Call a tool or read a resource for that view
      description: A view reaches only its own source, by its upstream's names.
      parameters:
        - $ref: "#/components/parameters/server"
        - $ref: "#/components/parameters/tool_name"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ViewRequest"}}}}
      responses:
        "200": {$ref: "#/components/responses/ViewAnswer"}
components:
  parameters:
    app: {name: app, in: path, required: true, schema: {type: string}, description: Its id or name.}
  responses:
    ToolView:
      description: Someone else's page. Show it only in a sandbox.
      content: {application/json: {schema: {type: object, properties: {html: {type: string}}, required: [html]}}}
    ViewAnswer: {description: "The result, in MCP's form.", content: {application/json: {schema: {type: object}}}}
  schemas:
    DesignState: {type: object, properties: {css: {type: string}}}
    AppState:
      $ref: "#/components/schemas/Offering"
      properties:
        slug: {type: string}
        url: {type: string}
        revision: {type: integer, description: The one that viewers get. It is missing until the app is published.}
        draft_revision: {type: integer}
        draft: {type: object, description: The keys of the draft.}
        page_tools: {type: array, items: {type: string}, description: What its newest page can call.}
        page_errors: {type: array, items: {type: string}, description: What that page has thrown in previews.}
      required: [slug, url]
    AppPage:
      type: object
      properties: {id: {$ref: "#/components/schemas/Id"}, name: {type: string}, revision: {type: integer}, html: {type: string}}
      required: [id, name, revision, html]
    AppRevision:
      type: object
      properties: {number: {type: integer}, author: {type: string}, created_at: {$ref: "#/components/schemas/Time"}}
      required: [number, author, created_at]
    PageError:
      type: object
      properties: {revision: {type: integer, minimum: 1, maximum: 2147483647}, message: {type: string, maxLength: 10000}}
      required: [revision, message]
      additionalProperties: false
    ViewRequest:
      type: object
      description: With a uri it reads a resource, and with a name it calls a tool.
      properties: {uri: {type: string}, name: {type: string}, arguments: {type: object}}
      additionalProperties: false
