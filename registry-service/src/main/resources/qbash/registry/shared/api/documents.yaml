# A route with x-operation takes its summary, parameters and body from that operation of a folder.
paths:
  /folders/{folder}/documents:
    get: {x-operation: memories_query, operationId: listDocuments, responses: {"200": {$ref: "#/components/responses/Memories"}}}
    post: {x-operation: memories_create, operationId: createDocument, responses: {"201": {$ref: "#/components/responses/Memory"}}}
  /folders/{folder}/documents/{memory_id}:
    get: {x-operation: memories_get, operationId: getDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
    patch: {x-operation: memories_update, operationId: updateDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
    delete: {x-operation: memories_delete, operationId: deleteDocument, responses: {"200": {$ref: "#/components/responses/DeletedMemory"}}}
  /folders/{folder}/documents/{memory_id}/edit:
    post: {x-operation: memories_edit, operationId: editDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
  /folders/{folder}/documents/{memory_id}/append:
    post: {x-operation: memories_append, operationId: appendToDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
  /folders/{folder}/documents/{memory_id}/archive:
    post: {x-operation: memories_archive, operationId: archiveDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
  /folders/{folder}/documents/{memory_id}/unarchive:
    post: {x-operation: memories_unarchive, operationId: unarchiveDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
  /folders/{folder}/documents/{memory_id}/restore:
    post: {x-operation: memories_restore, operationId: restoreDocument, responses: {"200": {$ref: "#/components/responses/Memory"}}}
  /folders/{folder}/documents/{memory_id}/history:
    get: {x-operation: memories_history, operationId: listDocumentVersions, responses: {"200": {$ref: "#/components/responses/Memories"}}}
  /folders/{folder}/documents/{memory_id}/propositions:
    get: {x-operation: memories_get_propositions, operationId: listPropositions, responses: {"200": {$ref: "#/components/responses/Propositions"}}}
  /folders/{folder}/search:
    get: {x-operation: memories_search, operationId: searchByKeyword, responses: {"200": {$ref: "#/components/responses/Hits"}}}
  /folders/{folder}/vector-search:
    get: {x-operation: memories_vector_search, operationId: searchByMeaning, responses: {"200": {$ref: "#/components/responses/Hits"}}}
  /folders/{folder}/grep:
    get: {x-operation: memories_grep, operationId: grepDocuments, responses: {"200": {$ref: "#/components/responses/MatchingLines"}}}
  /folders/{folder}/status:
    get: {x-operation: memories_status, operationId: getFolderStatus, responses: {"200": {$ref: "#/components/responses/FolderStatus"}}}
  /folders/{folder}/imports:
    get: {x-operation: memories_list_imports, operationId: listImports, responses: {"200": {$ref: "#/components/responses/Imports"}}}
    post: {x-operation: memories_import, operationId: startImport, responses: {"202": {$ref: "#/components/responses/Import"}}}
  /folders/{folder}/imports/{import_id}:
    get: {x-operation: memories_get_import, operationId: getImport, responses: {"200": {$ref: "#/components/responses/Import"}}}
  /folders/{folder}/sources:
    get: {x-operation: memories_list_sources, operationId: listSources, responses: {"200": {$ref: "#/components/responses/Sources"}}}
  /folders/{folder}/syncs:
    post: {x-operation: memories_sync, operationId: startSyncs, responses: {"202": {$ref: "#/components/responses/Imports"}}}
  /folders/{folder}/export:
    get:
      tags: [documents]
      operationId: exportFolder
      summary: Download the documents as Markdown files
      parameters:
        - $ref: "#/components/parameters/folder"
      responses:
        "200": {description: A zip that imports again unchanged., content: {application/zip: {}}}
components:
  parameters:
    folder: {name: folder, in: path, required: true, schema: {type: string}, description: Its id or name.}
    memory_id: {name: memory_id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
    import_id: {name: import_id, in: path, required: true, schema: {$ref: "#/components/schemas/Id"}}
  responses:
    Memory: {description: The document. Only reading it gives its content., content: {application/json: {schema: {$ref: "#/components/schemas/Memory"}}}}
    DeletedMemory:
      description: It is gone, with all its versions.
      content: {application/json: {schema: {type: object, properties: {memory_id: {$ref: "#/components/schemas/Id"}, deleted: {const: true}}, required: [memory_id, deleted]}}}
    Memories:
      description: Without their content.
      content:
        application/json:
          schema:
            allOf: [{$ref: "#/components/schemas/Page"}, {$ref: "#/components/schemas/Indexing"}]
            properties: {results: {items: {$ref: "#/components/schemas/Memory"}}}
    Propositions:
      description: In the document's order.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/Proposition"}}}}}}
    Hits:
      description: Best first.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/Hit"}}}}}}
    MatchingLines:
      description: By the document's name, then by line. A page may be empty and still have a cursor.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/MatchingLine"}}}}}}
    FolderStatus:
      description: Archived documents are not counted.
      content: {application/json: {schema: {$ref: "#/components/schemas/Indexing", properties: {documents: {type: integer}}, required: [documents, indexing]}}}
    Import: {description: The import., content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}}
    Sources:
      description: In the order of the folder's definition.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/SourceStatus"}}}}}}
    Imports:
      description: Newest first, up to 100.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/Import"}}}}}}
  schemas:
    MemorySummary:
      type: object
      properties:
        memory_id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        metadata: {type: object}
        version: {type: integer}
        updated_at: {$ref: "#/components/schemas/Time"}
      required: [memory_id, name, metadata, version, updated_at]
    Memory:
      $ref: "#/components/schemas/MemorySummary"
      properties:
        archived: {type: boolean}
        updated_by: {$ref: "#/components/schemas/Id", description: The member who made this version.}
        content: {type: string}
        total_characters: {type: integer, description: Only with a window of the content.}
        next_offset: {type: integer, description: "Where the content goes on, if it does."}
      required: [archived]
    Hit:
      $ref: "#/components/schemas/MemorySummary"
      properties:
        score: {type: number}
        exact: {type: boolean, description: Whether the document contains the whole query.}
        similarity: {type: number, description: Of its closest passage. Only in a search by meaning.}
        heading: {type: string, description: The sections that the passage is in.}
        excerpt: {type: string, description: The passage that matched.}
        offset: {type: integer, description: "Where the passage begins in the document, in characters from 0, as memories_get takes it."}
      required: [score, exact, excerpt, offset]
    MatchingLine:
      type: object
      properties:
        memory_id: {$ref: "#/components/schemas/Id"}
        name: {type: string}
        line: {type: integer, description: From 1.}
        offset: {type: integer, description: "Where the text begins in the document, in characters from 0."}
        text: {type: string, description: "The line, or of a long one the part around its first match."}
      required: [memory_id, name, line, offset, text]
    Indexing:
      type: object
      properties:
        indexing: {type: integer, description: How many of the folder's documents wait for embeddings.}
        indexing_error: {type: string, description: Why they are not getting them.}
    Proposition:
      type: object
      properties:
        text: {type: string}
        start: {type: integer, description: In code points from 0.}
        end: {type: integer}
      required: [text, start, end]
    Import:
      type: object
      properties:
        import_id: {$ref: "#/components/schemas/Id"}
        source: {type: string, description: The name of the source that it syncs.}
        origin: {type: string, description: "The name of its file, or its page's address. It is known once the import has begun."}
        status: {enum: [queued, running, done, failed], description: It is queued again while it waits out a restart or an outage.}
        dry_run: {type: boolean, description: "If so, the counts and the changes say what it would do."}
        total: {type: integer, description: The files to import.}
        done: {type: integer}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        archived: {type: integer}
        kept: {type: integer, description: "Documents that people have changed, whose files have nothing new."}
        conflicts: {type: integer, description: "Documents that were left as they are, since following their files would undo someone's work."}
        would_archive: {type: integer, description: "Only if it failed because archive_missing would archive so many. To confirm, import again with this as max_archived."}
        skipped: {type: integer, description: "Hidden files and other kinds, which are not in the total."}
        failed: {type: integer}
        failures:
          type: array
          description: The first 100.
          items: {type: object, properties: {path: {type: string}, error: {type: string}}, required: [path, error]}
        warnings:
          type: array
          description: Of files that were imported all the same. The first 100.
          items: {type: object, properties: {path: {type: string}, warning: {type: string}}, required: [path, warning]}
        changes:
          type: array
          description: Only when one finished import is read, 500 at a time. Unchanged documents are left out.
          items: {$ref: "#/components/schemas/ImportChange"}
        cursor: {type: string, description: For more of the changes.}
        error: {type: string, description: Why the whole import failed.}
        created_at: {$ref: "#/components/schemas/Time"}
        finished_at: {$ref: "#/components/schemas/Time"}
      required: [import_id, status, dry_run, total, done, created, updated, unchanged, archived, kept, conflicts, skipped, failed, failures, created_at]
    ImportChange:
      type: object
      properties:
        memory_id: {$ref: "#/components/schemas/Id", description: A document that a dry run would create has none.}
        name: {type: string}
        outcome: {enum: [created, updated, archived, kept, conflict, would_archive, skipped]}
        reason: {type: string, description: "Why it was kept or skipped, or is in conflict."}
      required: [name, outcome]
    SourceStatus:
      type: object
      properties:
        name: {type: string}
        kind: {enum: [website, git, google_drive, onedrive, sharepoint]}
        synced_at: {$ref: "#/components/schemas/Time", description: When a sync last went through all of it.}
        next_at: {$ref: "#/components/schemas/Time"}
        latest: {$ref: "#/components/schemas/Import"}
      required: [name, kind]
