list_conversations:
  description: List your conversations with an agent, the latest first.
  parameters: {task_id: task_id, cursor: cursor}
  required: [task_id]

list_turns:
  description: Read one of your conversations, the latest turn first. Each has your message, the reply, its files and its plan's progress.
  parameters: {conversation_id: conversation_id, cursor: cursor}
  required: [conversation_id]

delete_conversation:
  description: Delete one of your conversations. Its runs stay until they expire.
  writes: true
  parameters: {conversation_id: conversation_id}
  required: [conversation_id]

list_notes:
  description: List the notes that an agent keeps about you.
  parameters: {task_id: task_id, cursor: cursor}
  required: [task_id]

delete_note:
  description: Delete one of those notes.
  writes: true
  parameters: {task_id: task_id, note_id: note_id}
  required: [task_id, note_id]
