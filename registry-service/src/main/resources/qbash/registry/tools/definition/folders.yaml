update_folder:
  description: Change a folder of yours. With searchable_by_ai, its documents are indexed for memories_vector_search. Sources replace the whole list, so read_folder first. Everyone who can read the folder sees what is synced.
  writes: true
  parameters: {folder_id: {$ref: "#/$defs/folder_id", description: "The folder's id, or its exact name."}}
  keys: {folder: [name, description, searchable_by_ai, language, model, sources]}
  required: [folder_id]

delete_folder:
  description: Delete a folder of yours for good, with all its documents.
  writes: true
  parameters: {folder_id: {$ref: "#/$defs/folder_id", description: "The folder's id, or its exact name."}, force: force}
  required: [folder_id]

read_folder:
  description: Show a folder's settings, and to its owner its sources.
  parameters: {folder_id: {$ref: "#/$defs/folder_id", description: "The folder's id, or its exact name."}}
  required: [folder_id]

attach_knowledge:
  description: Let an agent or a task use a folder or a graph, with your access. An agent is given its tools.
  writes: true
  parameters:
    task_id: task_id
    folder: {type: string, maxLength: 200, description: A folder's exact name.}
    graph: {type: string, maxLength: 200, description: A graph's exact name.}
    write: {type: boolean, default: false, description: "Let it also write documents, or propose facts."}
    detach: {type: boolean, default: false, description: Take it away again.}
  required: [task_id]
