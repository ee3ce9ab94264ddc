# A route with x-operation takes its summary, parameters and body from that operation of a graph.
paths:
  /graphs/{graph}/query:
    get: {x-operation: graph_query, operationId: queryGraph, responses: {"200": {$ref: "#/components/responses/Facts"}}}
  /graphs/{graph}/neighbors:
    get: {x-operation: graph_neighbors, operationId: listNeighbors, responses: {"200": {$ref: "#/components/responses/Neighbors"}}}
  /graphs/{graph}/facts:
    get: {x-operation: graph_list_facts, operationId: listFacts, responses: {"200": {$ref: "#/components/responses/Facts"}}}
    post: {x-operation: graph_propose, operationId: proposeFacts, responses: {"200": {$ref: "#/components/responses/FactStates"}}}
  /graphs/{graph}/reviews:
    post: {x-operation: graph_review, operationId: reviewFacts, responses: {"200": {$ref: "#/components/responses/FactStates"}}}
  /graphs/{graph}/entities:
    get: {x-operation: graph_list_entities, operationId: listEntities, responses: {"200": {$ref: "#/components/responses/Entities"}}}
  /graphs/{graph}/merges:
    post: {x-operation: graph_merge, operationId: mergeEntities, responses: {"200": {$ref: "#/components/responses/Entity"}}}
  /graphs/{graph}/status:
    get: {x-operation: graph_status, operationId: getGraphStatus, responses: {"200": {$ref: "#/components/responses/GraphStatus"}}}
components:
  parameters:
    graph: {name: graph, in: path, required: true, schema: {type: string}, description: Its id or name.}
  responses:
    Facts:
      description: Oldest first.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/Fact"}}}}}}
    Neighbors:
      description: Nearest first. It is truncated if the limit left some out.
      content: {application/json: {schema: {type: object, properties: {results: {type: array, items: {$ref: "#/components/schemas/Fact"}}, truncated: {type: boolean}}, required: [results, truncated]}}}
    FactStates:
      description: In the order given. A fact that had been proposed before keeps its id and its status.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Page"
            properties:
              results: {items: {type: object, properties: {fact_id: {$ref: "#/components/schemas/Id"}, status: {enum: [proposed, accepted, rejected, deleted]}}, required: [fact_id, status]}}
    Entities:
      description: By name, 100 at a time.
      content: {application/json: {schema: {$ref: "#/components/schemas/Page", properties: {results: {items: {$ref: "#/components/schemas/Entity"}}}}}}
    Entity: {description: The one that stays., content: {application/json: {schema: {$ref: "#/components/schemas/Entity"}}}}
    GraphStatus:
      description: What waits.
      content:
        application/json:
          schema:
            type: object
            properties:
              proposed: {type: integer}
              flagged: {type: integer}
              unread_documents: {type: integer, description: Those that its model has yet to read.}
              model_error: {type: string}
            required: [proposed, flagged, unread_documents]
  schemas:
    Entity:
      type: object
      properties: {type: {type: string}, name: {type: string}, properties: {type: object}}
      required: [type, name]
    Fact:
      type: object
      properties:
        fact_id: {$ref: "#/components/schemas/Id"}
        from: {$ref: "#/components/schemas/Entity", description: "Until the fact is accepted, its properties are the proposed ones."}
        relation: {type: string}
        to: {$ref: "#/components/schemas/Entity"}
        status: {enum: [proposed, accepted, rejected]}
        valid_from: {type: string, format: date}
        valid_until: {type: string, format: date}
        source:
          type: object
          properties:
            folder_id: {$ref: "#/components/schemas/Id"}
            memory_id: {$ref: "#/components/schemas/Id", description: Missing once the document is deleted.}
            document: {type: string, description: The name that it had.}
            version: {type: integer}
            passage: {type: string}
            url: {type: string}
        flag: {enum: [source_changed, source_removed], description: Since it was proposed or last accepted.}
        proposed_by: {$ref: "#/components/schemas/Id"}
        by_model: {type: boolean}
        execution_id: {$ref: "#/components/schemas/Id", description: The run that proposed it.}
        proposed_at: {$ref: "#/components/schemas/Time"}
        reviewed_by: {$ref: "#/components/schemas/Id", description: The member who accepted or rejected it. A graph without review has none.}
        reviewed_at: {$ref: "#/components/schemas/Time"}
      required: [fact_id, from, relation, to, status, proposed_by, proposed_at]
