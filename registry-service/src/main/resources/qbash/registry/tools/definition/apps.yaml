list_apps:
  description: List the apps that you can use.
  parameters: {cursor: cursor}

read_app:
  description: Read an app. Its editors also get its newest page, the tools that the page can call, and what it threw in previews.
  parameters: {app: app_reference}
  required: [app]

save_app:
  description: Write an app yourself, as a draft, and have its page checked. Save its tasks with save_task first. Keys left out stay as they are.
  writes: true
  parameters: {app: {type: string, maxLength: 200, description: The id or name of the app to change. Leave it out to make one.}}
  keys: {app: [name, slug, description, html, design, collections, uses, tools, access]}

publish_app:
  description: Give an app's viewers its draft, with the changes that the builder has made to its tasks.
  writes: true
  parameters: {app: app_reference}
  required: [app]

create_app:
  description: Have the builder plan an app from a description. It builds nothing until the person has approved the plan and made their choices.
  writes: true
  adds: true
  parameters:
    description: {type: string, minLength: 1, maxLength: 100000, description: "What the app is for, and who uses it."}
    name: {$ref: "#/$defs/name"}
    model: builder_model
  required: [description]

get_app_build:
  description: See how a build stands, and wait for it while it runs. The result's next says what to do.
  parameters: {build_id: build_id, wait_seconds: wait_seconds}
  required: [build_id]

approve_app_plan:
  description: Give the person's decision on a build's plan.
  writes: true
  parameters:
    build_id: build_id
    approved: {type: boolean}
    feedback: {type: string, maxLength: 100000, description: "If it is not approved, what to change. The builder then plans again."}
  required: [build_id, approved]

answer_app_question:
  description: Give the person's answer to a build's question, such as the design system, the database, or where a task is published.
  writes: true
  parameters: {build_id: build_id, answer: {type: string, minLength: 1, maxLength: 100000}}
  required: [build_id, answer]

revise_app:
  description: Have the builder change an app, or go on with a build that failed. It is told what the page threw in previews, and saves a draft.
  writes: true
  parameters:
    app: {type: string, maxLength: 200, description: "The app's id or name. Give this or build_id."}
    build_id: build_id
    message: {type: string, maxLength: 100000, description: What to change.}
    model: builder_model
