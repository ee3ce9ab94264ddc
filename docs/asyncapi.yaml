asyncapi: 3.0.0
info:
  title: qbash
  version: "1"
  description: >-
    Each record is a CloudEvent in structured JSON, and can arrive twice. The qbash.* topics span organizations, so they are for
    services that the operator trusts. They hold no secret, input or output. Ignore types and fields that you do not know.
  license: {name: Apache-2.0}
defaultContentType: application/cloudevents+json
channels:
  runRequests:
    address: qbash.run.requests
    description: Hints for runners, keyed by execution id.
    messages:
      requested: {$ref: "#/components/messages/qbash.run.requested"}
  runStatus:
    address: qbash.run.status
    description: Keyed by execution id. Previews and tests are left out.
    messages:
      changed: {$ref: "#/components/messages/qbash.run.status.changed"}
  runEvents:
    address: qbash.run.events
    description: From runners, keyed by execution id. One that crashes loses what it had not sent.
    messages:
      started: {$ref: "#/components/messages/qbash.run.attempt.started"}
      logged: {$ref: "#/components/messages/qbash.run.logged"}
      ended: {$ref: "#/components/messages/qbash.run.attempt.ended"}
  toolCalls:
    address: qbash.tool.calls
    description: Keyed by call id.
    messages:
      called: {$ref: "#/components/messages/qbash.tool.called"}
  memoryChanges:
    address: qbash.memory.changes
    description: Keyed by memory id, and in order for each. Deleting a folder sends none.
    messages:
      changed: {$ref: "#/components/messages/qbash.memory.changed"}
  auditEntries:
    address: qbash.audit.entries
    description: Each new entry of the audit trail, keyed by its subject's id. One that is sent again can come after later ones.
    messages:
      recorded: {$ref: "#/components/messages/qbash.audit.recorded"}
  trigger:
    address: null
    description: A Kafka trigger's topic.
    messages:
      inputs: {$ref: "#/components/messages/inputs"}
  replies:
    address: null
    description: A Kafka trigger's reply_topic. Keyed like the record, or else by execution id.
    messages:
      replied: {$ref: "#/components/messages/qbash.trigger.replied"}
  deadLetters:
    address: null
    description: A Kafka trigger's dead_letter_topic. Keyed like the record, or else by trigger id.
    messages:
      rejected: {$ref: "#/components/messages/qbash.trigger.rejected"}
operations:
  requestRuns: {action: send, channel: {$ref: "#/channels/runRequests"}}
  announceStatus: {action: send, channel: {$ref: "#/channels/runStatus"}}
  reportAttempts: {action: send, channel: {$ref: "#/channels/runEvents"}}
  reportCalls: {action: send, channel: {$ref: "#/channels/toolCalls"}}
  reportChanges: {action: send, channel: {$ref: "#/channels/memoryChanges"}}
  reportAuditEntries: {action: send, channel: {$ref: "#/channels/auditEntries"}}
  startRuns: {action: receive, channel: {$ref: "#/channels/trigger"}}
  reply: {action: send, channel: {$ref: "#/channels/replies"}}
  reject: {action: send, channel: {$ref: "#/channels/deadLetters"}}
components:
  messages:
    inputs:
      description: A run's inputs, bare or as the data of a CloudEvent in structured or binary mode.
      contentType: application/json
      headers: {$ref: "#/components/schemas/Depth"}
      payload: {type: object}
    qbash.run.requested:
      payload:
        allOf:
          - $ref: "#/components/schemas/RunEvent"
    qbash.run.status.changed:
      payload:
        allOf:
          - $ref: "#/components/schemas/RunEvent"
        properties:
          data:
            properties:
              task_id: {$ref: "#/components/schemas/Id"}
              status: {$ref: "#/components/schemas/Status"}
              attempt: {type: integer, description: 0 until the first begins.}
              sequence: {type: integer, description: "Counts the run's changes from 1, to order them by."}
              cause: {enum: [call, task, schedule, webhook, endpoint, kafka, memory, failure]}
              parent_id: {$ref: "#/components/schemas/Id"}
              trigger_id: {$ref: "#/components/schemas/Id"}
              event_id: {type: string, description: "The id of the record or delivery that started it, or a schedule's tick."}
            required: [task_id, status, attempt, sequence, cause]
    qbash.run.attempt.started:
      payload:
        allOf:
          - $ref: "#/components/schemas/RunEvent"
        properties:
          data: {properties: {attempt: {type: integer}}, required: [attempt]}
    qbash.run.logged:
      payload:
        allOf:
          - $ref: "#/components/schemas/RunEvent"
        properties:
          data:
            properties:
              attempt: {type: integer}
              first_line: {type: integer, description: Counts from 1 in each attempt.}
              lines: {type: array, items: {type: string}}
            required: [attempt, first_line, lines]
    qbash.run.attempt.ended:
      payload:
        allOf:
          - $ref: "#/components/schemas/RunEvent"
        properties:
          data:
            properties:
              attempt: {type: integer}
              outcome: {enum: [success, error, timeout, stopped, lost, suspended], description: As the runner saw it. The run's status is what counts.}
            required: [attempt, outcome]
    qbash.tool.called:
      payload:
        allOf:
          - $ref: "#/components/schemas/Event"
        properties:
          data:
            properties:
              call_id: {$ref: "#/components/schemas/Id"}
              server_id: {$ref: "#/components/schemas/Id"}
              member_id: {$ref: "#/components/schemas/Id"}
              preset: {enum: [official, building, knowledge, running, apps], description: For the official server and the narrower ones.}
              authentication: {enum: [server_token, platform_key, oauth, run, trigger]}
              token_id: {$ref: "#/components/schemas/Id"}
              tool: {type: string}
              started_at: {type: string, format: date-time}
              duration_ms: {type: integer}
              status: {enum: [success, error, running]}
              argument_names: {type: array, items: {type: string}}
              response_bytes: {type: integer}
              fired_checks:
                type: array
                description: The guardrails' checks that found something. It never says what.
                items:
                  type: object
                  properties:
                    guardrail_id: {$ref: "#/components/schemas/Id"}
                    guardrail: {type: string}
                    check: {type: integer}
                    detect: {type: string}
                    stage: {enum: [arguments, result, model_input, model_output]}
                    action: {enum: [block, mask, ask, log]}
                    failed: {type: boolean}
              query:
                type: object
                description: Of a call to a database account. The statement has no literals.
                properties: {account_id: {$ref: "#/components/schemas/Id"}, statement: {type: string}, rows: {type: integer}}
              error_code: {type: string}
              error: {type: string}
              execution_id: {$ref: "#/components/schemas/Id"}
            required: [call_id, member_id, authentication, tool, started_at, duration_ms, status, argument_names, response_bytes]
    qbash.memory.changed:
      payload:
        allOf:
          - $ref: "#/components/schemas/Event"
        properties:
          data:
            properties:
              folder_id: {$ref: "#/components/schemas/Id"}
              memory_id: {$ref: "#/components/schemas/Id"}
              change: {enum: [created, updated, archived, unarchived, deleted]}
              version: {type: integer, description: "The version that the change made. A deletion counts as one more."}
              member_id: {$ref: "#/components/schemas/Id"}
              execution_id: {$ref: "#/components/schemas/Id"}
              depth: {type: integer, description: How many runs led to it.}
            required: [folder_id, memory_id, change, version, member_id, depth]
    qbash.audit.recorded:
      payload:
        allOf:
          - $ref: "#/components/schemas/Event"
        properties:
          data:
            properties:
              entry_id: {type: integer, description: "The entry's id in the API and in an export. It rises, with gaps, for each subject."}
              actor_id: {$ref: "#/components/schemas/Id"}
              actor: {type: string, description: "An email address or a service account's name. Missing for the operator or the identity provider."}
              action: {enum: [created, updated, deleted, restored, revoked, exported, approved, denied]}
              kind: {type: string, description: "Such as server, member, session or token."}
              subject_id: {$ref: "#/components/schemas/Id"}
              name: {type: string, description: The subject's name.}
              changed: {type: array, items: {type: string}}
              details: {type: object, description: "As in the API, but without triggers, which hold inputs. Missing if over 256 KiB."}
            required: [entry_id, action, kind, subject_id, name, changed]
    qbash.trigger.replied:
      headers: {$ref: "#/components/schemas/Depth"}
      payload:
        allOf:
          - $ref: "#/components/schemas/RunEvent"
        properties:
          data:
            properties:
              event_id: {type: string, description: "The CloudEvent's id, or else topic/partition/offset."}
              status: {$ref: "#/components/schemas/Status"}
              output: {}
              output_omitted: {type: boolean, description: "Whether it is over 700,000 bytes, and has to be read from the API."}
              error: {type: object, properties: {code: {type: string}, message: {type: string}, line: {type: integer}}}
            required: [event_id, status, output_omitted]
    qbash.trigger.rejected:
      headers: {$ref: "#/components/schemas/Depth"}
      payload:
        allOf:
          - $ref: "#/components/schemas/Event"
        properties:
          data:
            properties:
              trigger_id: {$ref: "#/components/schemas/Id"}
              topic: {type: string}
              partition: {type: integer}
              offset: {type: integer}
              reason: {type: string}
              value_base64: {type: string, description: "Missing if the record had no value, or one over 700,000 bytes."}
            required: [trigger_id, topic, partition, offset, reason]
  schemas:
    Id: {type: string, format: uuid}
    Status: {enum: [queued, running, awaiting_retry, terminating, success, error, timeout, cancelled, stopped]}
    Depth:
      type: object
      properties:
        Qbash-Depth: {type: string, description: "How many runs led to this record. Copy it to what you send in answer, so that a loop meets the nesting limit."}
    Event:
      type: object
      properties:
        specversion: {const: "1.0"}
        id: {$ref: "#/components/schemas/Id"}
        source: {type: string}
        type: {type: string, description: The message's name.}
        subject: {type: string}
        time: {type: string, format: date-time}
        datacontenttype: {const: application/json}
        organization: {$ref: "#/components/schemas/Id"}
        traceparent: {type: string, description: "W3C Trace Context, while tracing is on."}
        data: {type: object}
      required: [specversion, id, source, type, subject, time, organization, data]
    RunEvent:
      allOf:
        - $ref: "#/components/schemas/Event"
      properties:
        data: {properties: {execution_id: {$ref: "#/components/schemas/Id"}}, required: [execution_id]}
