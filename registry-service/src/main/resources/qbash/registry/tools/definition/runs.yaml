# What only a run can call.

ask_caller:
  description: Ask the person a question, and wait for their answer. Use it only for what you cannot find out or decide yourself.
  parameters:
    question: {type: string, minLength: 1, maxLength: 10000}
    options: {type: array, items: {type: string, maxLength: 500}, maxItems: 20, description: Answers to suggest.}
  required: [question]

once_begin:
  description: Get what a call of qbash.once has stored, or else begin that call.
  parameters: {key: checkpoint_key}
  required: [key]

once_end:
  description: End a call of qbash.once, and store its result.
  parameters: {key: checkpoint_key, json: {type: string}, overlapped: {type: boolean}}
  required: [key]

sleep:
  description: Find out how much of a qbash.sleep is left.
  parameters: {key: checkpoint_key, seconds: {type: number, minimum: 0, maximum: 2592000}, alone: {type: boolean}}
  required: [key, seconds]

# The builder's. None counts as a write: each can be repeated, so a turn that loses its runner simply goes on.

write_task:
  description: Write or change the task, and run its tests. Keys left out stay as they are, and a list replaces the whole list.
  keys:
    task: [name, description, script, tests, inputs, uses, env, triggers, model, status, read_only, $task_options, prompt, agent]

begin_turn:
  description: Get what the turn is to do, and how far an earlier attempt came.

save_progress:
  description: Keep the conversation, for a later attempt.
  parameters: {messages: {type: array}, steps: {type: integer}, tokens: {type: integer}}

end_turn:
  description: Say how the turn ended, which saves the task.
  parameters: {kind: {enum: [ready, question, failed]}, message: {type: string}, question: {type: object}, tests: {}}
  required: [kind, message]
