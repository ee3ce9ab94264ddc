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
  parameters: {key: checkpoint_key, json: {type: string}, overlapped: {type: boolean}, in_doubt: {type: boolean}}
  required: [key]

sleep:
  description: Find out how much of a qbash.sleep is left.
  parameters: {key: checkpoint_key, seconds: {type: number, minimum: 0, maximum: 2592000}, alone: {type: boolean}}
  required: [key, seconds]

# A stored agent's model is offered these. None counts as a write: a file is part of its run, and a note is kept once however often it is sent.

write_file:
  description: Give the person a text file, such as a report or a CSV. Mention its name in your answer.
  parameters:
    name: {type: string, minLength: 1, maxLength: 255, description: With its extension.}
    text: {type: string}
    media_type: {type: string, maxLength: 200, description: "By default, that of its extension."}
  required: [name, text]

remember:
  description: Keep a note about this person for your later conversations with them. Write one lasting fact or preference, which makes sense alone.
  parameters: {note: {type: string, minLength: 1, maxLength: 2000}}
  required: [note]

recall:
  description: Search your notes about this person by words.
  parameters: {query: {type: string, minLength: 1, maxLength: 1000}}
  required: [query]

forget:
  description: Delete a note that is wrong, out of date, or that the person wants forgotten.
  parameters: {note_id: note_id}
  required: [note_id]

# Its runner calls these.

conversation_begin:
  description: Get the conversation so far, and the latest notes.

conversation_save:
  description: Keep the conversation, for the next turn.
  parameters: {messages: {type: array}}
  required: [messages]

plan_show:
  description: Say how far the plan has come.
  parameters: {steps: {type: array}}
  required: [steps]

follow_plan:
  description: Ask for approval of a drafted plan.
  parameters: {steps: {type: array}}

begin_step:
  description: Ask for approval to begin a step.
  parameters: {name: {type: string}, instructions: {type: string}, tools: {type: array}, so_far: {type: string}}

# The builder's. None counts as a write: each can be repeated, so a turn that loses its runner simply goes on.

write_task:
  description: Write or change the task, and run its tests. Keys left out stay as they are, and a list replaces the whole list.
  keys:
    task: [name, description, script, tests, inputs, uses, env, triggers, model, status, read_only, $task_options, prompt, agent]

write_app:
  description: Write or change the app, check its page and run its tasks' tests. Keys left out stay as they are.
  keys: {app: [description, html, collections, uses]}

propose_plan:
  description: Give the plan for the person to approve.
  parameters:
    name: {$ref: "#/$defs/name"}
    summary: {type: string, maxLength: 1000, description: "What the app is for, in a sentence or two."}
    steps: {type: array, minItems: 1, maxItems: 20, items: {type: string, maxLength: 1000}, description: "What its page will show and do, and what data it keeps for whom."}
    tasks:
      type: array
      maxItems: 10
      description: Its backend, if it needs one.
      items: {type: object, properties: {name: {$ref: "#/$defs/name"}, description: {type: string, maxLength: 1000}}, required: [name, description], additionalProperties: false}
  required: [name, summary, steps]

review_work:
  description: Check what has been written so far.

begin_turn:
  description: Get what the turn is to do, and how far an earlier attempt came.

save_progress:
  description: Keep the conversation, for a later attempt.
  parameters: {messages: {type: array}, steps: {type: integer}, tokens: {type: integer}}

end_turn:
  description: Say how the turn ended, which saves the task or the app.
  parameters: {kind: {enum: [ready, question, failed]}, message: {type: string}, question: {type: object}, tests: {}}
  required: [kind, message]
