# Added to openapi.yaml once for each kind of resource. NewKIND, KINDChange and the keys of KIND come from the manifest's schema.
paths:
  /KINDS:
    get:
      tags: [KINDS]
      operationId: listKINDs
      summary: List the KINDS that you may use
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: In order of name, or for servers of slug, and without their definitions.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Page"
                properties: {results: {items: {$ref: "#/components/schemas/KIND"}}}
    post:
      tags: [KINDS]
      operationId: createKIND
      summary: Add to the KINDS
      description: Any member may. A server that is given no slug gets one from its name; a dry run shows which.
      parameters:
        - $ref: "#/components/parameters/dry_run"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewKIND"}}}}
      responses:
        "201": {$ref: "#/components/responses/KIND"}
  /KINDS/{KIND_PARAMETER}:
    parameters:
      - {name: KIND_PARAMETER, in: path, required: true, schema: {type: string}, description: "Its id or name; for a server, its id or slug."}
    get:
      tags: [KINDS]
      operationId: getKIND
      summary: Read one of the KINDS
      description: Its definition is there only for those who may change it.
      responses:
        "200": {$ref: "#/components/responses/KIND"}
    patch:
      tags: [KINDS]
      operationId: changeKIND
      summary: Change one of the KINDS
      description: Each key that is given is replaced whole, and null puts it back to its default.
      parameters:
        - $ref: "#/components/parameters/dry_run"
        - $ref: "#/components/parameters/expected_version"
        - $ref: "#/components/parameters/accept_new_tools"
        - $ref: "#/components/parameters/draft"
        - $ref: "#/components/parameters/skip_tests"
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/KINDChange"}}}}
      responses:
        "200": {$ref: "#/components/responses/KIND"}
    delete:
      tags: [KINDS]
      operationId: deleteKIND
      summary: Delete one of the KINDS
      description: For its owner and administrators.
      parameters:
        - $ref: "#/components/parameters/dry_run"
        - $ref: "#/components/parameters/expected_version"
        - {name: force, in: query, schema: {type: boolean}, description: "Also take it out of what uses it. A secret that is in use is never deleted."}
      responses:
        "200": {$ref: "#/components/responses/Report"}
components:
  responses:
    KIND:
      description: The KIND_PARAMETER.
      content: {application/json: {schema: {$ref: "#/components/schemas/KIND"}}}
  schemas:
    KIND:
      allOf:
        - $ref: "#/components/schemas/Resource"
        - $ref: "#/components/schemas/KINDState"
