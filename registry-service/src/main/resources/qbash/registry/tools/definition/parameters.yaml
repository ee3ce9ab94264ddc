# The parameters that several tools share. A tool's file names one in place of a schema.
task_id: {type: string, maxLength: 200, description: "The task's id, or its exact name."}
execution_id: {type: string, maxLength: 100, description: The id of one run.}
run: {type: string, maxLength: 100, description: "With task_id: an execution id, latest (the default) or latest_failed."}
attempt: {type: integer, minimum: 1, maximum: 1000, description: "By default, the last."}
wait_seconds: {type: integer, minimum: 0, description: "How long to wait for the end: 45 by default, 0 for not at all."}
job_id: {type: string, maxLength: 100, description: "From an earlier call, to get its result and start nothing."}
session_id: {type: string, maxLength: 100, description: "From an earlier call, to go on with that session."}
run_inputs: {type: object, properties: {}, description: "By name, as read_task lists them."}
words: {type: string, maxLength: 1000, description: "Words to look for. Left out, all are listed."}
cursor: {type: string, description: "From the previous page, to get the next."}
dry_run: {type: boolean, description: Only report what would change.}
draft: {type: boolean, description: "Save a draft, which run_tests and preview_task use and callers do not get."}
force: {type: boolean, description: Also take it out of whatever uses it.}
folder_name: {type: string, maxLength: 200, description: The folder's exact name. Give this or folder_id.}
folder_id: {type: string, maxLength: 200, description: The folder's id. Give this or folder.}
account_id: {type: string, maxLength: 200, description: "The account's id, or its exact name."}
revision: {type: integer, minimum: 1, maximum: 2147483647, description: The revision's number.}
builder_model: {type: string, maxLength: 200, description: "The model account to build with, if not the default one."}
checkpoint_key: {type: string, minLength: 1, maxLength: 500}
gate_id: {type: string, maxLength: 100, description: From the question.}
answer_value: {description: "The person's answer, usually text."}
answer:
  type: object
  description: The reply to the builder's open question.
  properties: {gate_id: {$ref: "#/$defs/gate_id"}, value: {$ref: "#/$defs/answer_value"}}
  required: [gate_id, value]
graph_reference: {type: string, maxLength: 200, description: "The graph's id, or its exact name."}
guardrail_reference: {type: string, maxLength: 200, description: "The guardrail's id, or its exact name."}
conversation_id: {type: string, maxLength: 100, description: From an agent's result.}
note_id: {type: string, maxLength: 100}
app_reference: {type: string, maxLength: 200, description: "The app's id, or its exact name."}
build_id: {type: string, maxLength: 100, description: From create_app or revise_app.}
