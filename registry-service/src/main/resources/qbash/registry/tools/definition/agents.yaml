list_guardrails:
  description: List the guardrails that you can attach, with save_task's guardrails, and those that hold for the whole organization.
  parameters: {cursor: cursor}

read_guardrail:
  description: Show a guardrail. Its owner also gets its checks and what it is attached to.
  parameters: {guardrail: guardrail_reference}
  required: [guardrail]

create_guardrail:
  description: Make a guardrail, which checks arguments, results and what goes to and from a model. It holds once it is attached.
  writes: true
  adds: true
  keys: {guardrail: [name, description, checks]}
  required: [name, checks]

update_guardrail:
  description: Change a guardrail of yours. Keys left out stay as they are, and checks replaces the whole list.
  writes: true
  parameters: {guardrail: guardrail_reference}
  keys: {guardrail: [name, description, checks]}
  required: [guardrail]

delete_guardrail:
  description: Delete a guardrail of yours.
  writes: true
  parameters: {guardrail: guardrail_reference, force: force}
  required: [guardrail]

try_guardrail:
  target: {kind: GuardrailByName}
  description: See what a guardrail would do to a sample.
  parameters:
    guardrail: guardrail_reference
    sample: {description: "A text, or any JSON value."}
    stage: {type: string, enum: [arguments, result, model_input, model_output], description: "By default, the first that its first check is on."}
    tool: {type: string, maxLength: 200, description: "The tool's name, for a rule that asks for it."}
  required: [guardrail, sample]

list_guardrail_calls:
  description: List the calls that a guardrail has fired on, newest first. It says which check fired, and never on what value.
  parameters: {guardrail: guardrail_reference, cursor: cursor}
  required: [guardrail]

list_access_keys:
  description: List the keys of an agent or another task. Their values cannot be read.
  parameters: {task_id: task_id}
  required: [task_id]

create_access_key:
  description: Make a key that can only run this agent or task through the REST API, as you. It is shown once, and ends when your own token does.
  writes: true
  adds: true
  parameters:
    task_id: task_id
    name: {type: string, minLength: 1, maxLength: 200, description: What it is for.}
    expires_at: {type: string, maxLength: 50, description: "As in 2030-01-31T12:00:00Z."}
  required: [task_id, name]

revoke_access_key:
  description: End one of those keys at once.
  writes: true
  parameters: {key_id: {type: string, maxLength: 100}}
  required: [key_id]

export_task:
  description: Export one agent or task with the accounts, folders, guardrails and tasks that it uses, without credentials.
  parameters:
    task_id: task_id
    documents: {type: boolean, default: true, description: Whether to include its folders' documents.}
  required: [task_id]

import_task:
  description: Make what export_task gave. Its accounts work once they have their credentials.
  writes: true
  adds: true
  parameters:
    export: {type: object, properties: {}, description: The whole result of export_task.}
    use_existing: {type: boolean, description: "Where one of its names is taken, use what is here, unchanged."}
    dry_run: dry_run
  required: [export]

list_queries:
  description: List the statements that were sent to a database account, newest first, without their literals.
  parameters: {account_id: account_id, cursor: cursor}
  required: [account_id]
