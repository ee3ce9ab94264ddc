list_graphs:
  description: List the graphs that you can read, each with the entities and relations that it allows.
  parameters: {cursor: cursor}

create_graph:
  description: Make a graph that is yours and private.
  writes: true
  adds: true
  keys: {graph: [name, description, entities, relations, folders, model]}
  required: [name]

update_graph:
  description: Change a graph of yours. Keys left out stay as they are. Facts that it has already are kept.
  writes: true
  parameters: {graph: graph_reference}
  keys: {graph: [name, description, entities, relations, folders, model]}
  required: [graph]

delete_graph:
  description: Delete a graph of yours for good, with all its facts.
  writes: true
  parameters: {graph: graph_reference, force: force}
  required: [graph]
