# Added to openapi.yaml.
paths:
  /guardrails/{guardrail}/trials:
    post:
      tags: [guardrails]
      operationId: tryGuardrail
      summary: See what a guardrail does to a sample
      description: For anyone who may use it, with the scope mcp:tools:call. Nothing is called but the models and tasks that decide its checks.
      parameters:
        - $ref: "#/components/parameters/guardrail"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Trial"}}}}
      responses:
        "200": {description: What would happen., content: {application/json: {schema: {$ref: "#/components/schemas/TrialReport"}}}}
  /guardrails/{guardrail}/calls:
    get:
      tags: [guardrails]
      operationId: listGuardrailCalls
      summary: List the calls that a guardrail has fired on
      description: Its owner and administrators see everyone's, and others their own. It never holds a value.
      parameters:
        - $ref: "#/components/parameters/guardrail"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/GuardrailCall"}}}
  /accounts/{account}/queries:
    get:
      tags: [accounts]
      operationId: listQueries
      summary: Read a database account's query log
      description: Those who manage it see everyone's, and others their own.
      parameters:
        - $ref: "#/components/parameters/account"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Query"}}}
  /tasks/{task}/conversations:
    get:
      tags: [conversations]
      operationId: listConversations
      summary: List your conversations with an agent
      parameters:
        - $ref: "#/components/parameters/task"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The latest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Conversation"}}}
  /conversations/{conversation}:
    delete:
      tags: [conversations]
      operationId: deleteConversation
      summary: Delete one of your conversations
      description: Its runs stay until they expire.
      parameters:
        - $ref: "#/components/parameters/conversation"
      responses:
        "204": {description: It is gone.}
  /conversations/{conversation}/turns:
    get:
      tags: [conversations]
      operationId: listTurns
      summary: Read one of your conversations
      parameters:
        - $ref: "#/components/parameters/conversation"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: The latest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/Turn"}}}
  /tasks/{task}/notes:
    get:
      tags: [conversations]
      operationId: listNotes
      summary: List the notes that an agent keeps about you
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
                properties: {results: {items: {$ref: "#/components/schemas/Note"}}}
    delete:
      tags: [conversations]
      operationId: deleteNotes
      summary: Delete all those notes
      parameters:
        - $ref: "#/components/parameters/task"
      responses:
        "204": {description: It is gone.}
  /tasks/{task}/notes/{note}:
    delete:
      tags: [conversations]
      operationId: deleteNote
      summary: Delete one of those notes
      parameters:
        - $ref: "#/components/parameters/task"
        - {name: note, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: It is gone.}
  /builder-sessions:
    get:
      tags: [conversations]
      operationId: listBuilderSessions
      summary: List your conversations with the builder
      parameters:
        - {name: task, in: query, schema: {type: string}, description: Only those about this task.}
      responses:
        "200":
          description: The latest 20.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/BuilderSession"}}}
  /builder-sessions/{session}:
    get:
      tags: [conversations]
      operationId: getBuilderSession
      summary: Read one of your conversations with the builder
      parameters:
        - {name: session, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: The session., content: {application/json: {schema: {$ref: "#/components/schemas/BuilderSession"}}}}
  /tasks/{task}/own-access:
    get:
      tags: [tokens]
      operationId: getTaskOwnAccess
      summary: See what a task does with its caller's own access
      description: To create a key for the task is to allow this, and nothing that comes later.
      parameters:
        - $ref: "#/components/parameters/task"
      responses:
        "200":
          description: What a key that is made now allows.
          content:
            application/json:
              schema:
                type: object
                properties: {uses: {$ref: "#/components/schemas/OwnAccess"}, digest: {type: string, description: Changes whenever that does.}}
                required: [uses, digest]
  /tasks/{task}/export:
    get:
      tags: [manifest]
      operationId: exportTask
      summary: Export one task with all that it uses
      description: For its editors. Shares, triggers and failure routes are left out.
      parameters:
        - $ref: "#/components/parameters/task"
        - {name: include_credentials, in: query, schema: {type: boolean}, description: Also the credentials of the secrets and accounts that you own or administer. This is audited.}
        - {name: documents, in: query, schema: {type: boolean, default: true}, description: Whether to include its folders' documents.}
      responses:
        "200": {description: The export., content: {application/json: {schema: {$ref: "#/components/schemas/TaskBundle"}}}}
  /manifest/import:
    post:
      tags: [manifest]
      operationId: importTask
      summary: Make what a task's export holds
      description: It changes nothing that is here already.
      parameters:
        - $ref: "#/components/parameters/dry_run"
        - {name: use_existing, in: query, schema: {type: boolean}, description: "Where one of its names is taken, use what is here. Without this, the import is refused."}
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TaskBundle"}}}}
      responses:
        "200": {description: What was made., content: {application/json: {schema: {$ref: "#/components/schemas/TaskImport"}}}}
components:
  parameters:
    guardrail: {name: guardrail, in: path, required: true, schema: {type: string}, description: Its id or name.}
    conversation: {name: conversation, in: path, required: true, schema: {type: string}}
  schemas:
    GuardrailState:
      type: object
      properties:
        organization_wide: {type: boolean, description: "Whether it holds for every call in the organization. If so, only administrators can change it."}
        detects: {type: array, items: {type: string}}
      required: [organization_wide, detects]
    Stage: {enum: [arguments, result, model_input, model_output]}
    FiredChecks:
      type: array
      items:
        type: object
        properties:
          guardrail_id: {$ref: "#/components/schemas/Id"}
          guardrail: {type: string}
          check: {type: integer, description: "Its place in the guardrail, from 1."}
          detect: {type: string}
          stage: {$ref: "#/components/schemas/Stage"}
          action: {enum: [block, mask, ask, log]}
          failed: {type: boolean, description: "Whether it blocked because it could not be decided."}
        required: [guardrail_id, guardrail, check, detect, stage, action]
    Trial:
      type: object
      properties:
        sample: {description: "A text, or any JSON value."}
        stage: {$ref: "#/components/schemas/Stage", description: "By default, the first that its first check is on."}
        tool: {type: string, maxLength: 200, description: "The tool's name, for a rule that asks for it."}
      required: [sample]
      additionalProperties: false
    TrialReport:
      type: object
      properties:
        outcome: {enum: [passed, masked, asks, blocked]}
        fired_checks: {$ref: "#/components/schemas/FiredChecks"}
        sample: {description: As it would go on.}
        message: {type: string, description: What a blocked caller is told.}
      required: [outcome, fired_checks]
    LoggedCall:
      type: object
      properties:
        id: {$ref: "#/components/schemas/Id"}
        caller: {type: string}
        tool: {type: string}
        started_at: {$ref: "#/components/schemas/Time"}
        duration_ms: {type: integer}
        status: {$ref: "#/components/schemas/CallStatus"}
        execution_id: {$ref: "#/components/schemas/Id"}
      required: [id, caller, tool, started_at, duration_ms, status]
    GuardrailCall:
      $ref: "#/components/schemas/LoggedCall"
      properties: {fired_checks: {$ref: "#/components/schemas/FiredChecks"}}
      required: [fired_checks]
    Query:
      $ref: "#/components/schemas/LoggedCall"
      properties:
        statement: {type: string, description: "Without its comments, and with a question mark for each literal."}
        rows: {type: integer, description: Those that it read or changed.}
      required: [statement]
    Conversation:
      type: object
      properties: {conversation_id: {$ref: "#/components/schemas/Id"}, title: {type: string}, updated_at: {$ref: "#/components/schemas/Time"}}
      required: [conversation_id, title, updated_at]
    TurnFiles:
      type: array
      items:
        type: object
        properties: {file_id: {$ref: "#/components/schemas/Id"}, name: {type: string}, media_type: {type: string}, size: {type: integer}}
        required: [file_id, name, media_type, size]
    Turn:
      type: object
      properties:
        execution_id: {$ref: "#/components/schemas/Id"}
        created_at: {$ref: "#/components/schemas/Time"}
        message: {type: string}
        attachments: {$ref: "#/components/schemas/TurnFiles"}
        status: {$ref: "#/components/schemas/RunStatus"}
        plan:
          type: array
          items:
            type: object
            properties: {name: {type: string}, status: {enum: [pending, awaiting_approval, running, done]}}
            required: [name, status]
        progress: {$ref: "#/components/schemas/Run/properties/progress"}
        reply: {type: string, description: "While it goes on, what the model has written so far."}
        error: {type: string}
        files: {$ref: "#/components/schemas/TurnFiles"}
      required: [execution_id, created_at, message, attachments, status, files]
    Note:
      type: object
      properties: {note_id: {$ref: "#/components/schemas/Id"}, text: {type: string}, created_at: {$ref: "#/components/schemas/Time"}}
      required: [note_id, text, created_at]
    BuilderSession:
      type: object
      properties:
        session_id: {$ref: "#/components/schemas/Id"}
        task_id: {$ref: "#/components/schemas/Id"}
        updated_at: {$ref: "#/components/schemas/Time"}
        messages:
          type: array
          description: The first, and the latest 20.
          items: {type: object, properties: {role: {enum: [user, assistant]}, content: {type: string}}, required: [role, content]}
      required: [session_id, updated_at, messages]
    TaskBundle:
      type: object
      properties:
        manifest: {$ref: "#/components/schemas/Manifest"}
        documents:
          type: object
          description: By the name of their folder.
          additionalProperties:
            type: array
            maxItems: 2000
            items:
              type: object
              properties: {name: {type: string, minLength: 1}, content: {type: string}, metadata: {type: object}}
              required: [name, content]
              additionalProperties: false
        left_out: {type: array, items: {type: string}, description: What it needs and does not hold.}
      required: [manifest]
      additionalProperties: false
    TaskImport:
      $ref: "#/components/schemas/Report"
      properties: {documents: {type: integer, description: How many were stored.}, left_out: {type: array, items: {type: string}}}
      required: [documents, left_out]
