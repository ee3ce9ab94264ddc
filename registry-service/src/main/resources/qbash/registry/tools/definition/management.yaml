# Each of these is a route of the API. An argument is a part of its path, its body, or else in its query.

delete_task:
  description: Delete a task, a prompt or an agent for good, with its revisions and runs. To keep those, save it as archived.
  writes: true
  parameters: {task_id: task_id, force: force}
  required: [task_id]

list_revisions:
  description: List a task's saved versions, newest first.
  parameters: {task_id: task_id, cursor: cursor}
  required: [task_id]

read_revision:
  description: Show a task as it was in one revision.
  parameters: {task_id: task_id, revision: revision}
  required: [task_id, revision]

compare_revisions:
  description: Show what a revision changed, as a diff.
  parameters:
    task_id: task_id
    revision: revision
    from: {type: integer, minimum: 0, maximum: 2147483647, description: "The revision to compare with. By default, the last one before it that was published."}
  required: [task_id, revision]

restore_revision:
  description: Save an earlier revision of a task again, as its newest.
  writes: true
  adds: true
  parameters: {task_id: task_id, revision: revision}
  required: [task_id, revision]

read_account:
  description: Show a connector account's state, connection and operations. It never shows a credential.
  parameters: {account_id: account_id}
  required: [account_id]

create_account:
  description: Connect an MCP server, an HTTP API, a database or a model, by a catalog connector and its fields, or by URL. Write $secret.NAME where a key goes.
  writes: true
  adds: true
  keys: {account: [name, description, connector, fields, type, url, headers, oauth, openapi, security, model, api, reasoning_effort, max_output_tokens, default_model, ca_certificate, limits, supervision, tools]}
  required: [name]

update_account:
  description: Change a connector account. Keys left out stay as they are.
  writes: true
  parameters: {account_id: account_id}
  keys: {account: [name, description, fields, url, headers, oauth, openapi, security, model, api, reasoning_effort, max_output_tokens, default_model, ca_certificate, limits]}
  required: [account_id]

connect_account:
  description: Switch an account on and read its tools again. If a person has to sign in, the result has a connect_url for them.
  writes: true
  adds: true
  parameters: {account_id: account_id}
  required: [account_id]

disconnect_account:
  description: Switch an account off, which ends its calls. Its OAuth sign-ins are revoked, and its keys are kept.
  writes: true
  parameters: {account_id: account_id}
  required: [account_id]

delete_account:
  description: Remove a connector account and its credentials for good.
  writes: true
  parameters: {account_id: account_id, force: force}
  required: [account_id]

list_secrets:
  description: List the names of your secrets. Their values cannot be read.
  parameters: {cursor: cursor}

set_secret:
  description: Store a value that connections can use as $secret.NAME. To keep it out of this conversation, have the person run `qbash secret set NAME` instead.
  writes: true
  keys: {secret: [name, value]}
  required: [name, value]

delete_secret:
  description: Delete a secret that nothing uses.
  writes: true
  keys: {secret: [name]}
  required: [name]

export_manifest:
  description: Describe all that you may change as one manifest, without credentials.

import_manifest:
  description: Create and update all that a manifest lists, or nothing if any of it is faulty. Try it with dry_run first.
  writes: true
  parameters:
    manifest: {type: object, properties: {}, description: "As export_manifest gives one: lists of accounts, folders, tasks, servers and more."}
    dry_run: dry_run
  required: [manifest]

read_audit_trail:
  description: See who changed what, newest first. It is for administrators, or for an owner who gives their resource's id as the subject.
  parameters:
    subject: {type: string, maxLength: 100, description: "The id of a resource, a member or a token."}
    actor: {type: string, maxLength: 254, description: A member's email address.}
    kind: {type: string, maxLength: 100, description: "Such as task, account or token."}
    cursor: cursor

read_usage:
  description: Count the tokens that models have read and written, by member and account.
  parameters:
    days: {type: integer, minimum: 1, maximum: 3660, default: 30, description: How far back to count.}
