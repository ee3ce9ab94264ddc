import type { Source } from "../api/types";

export const SOURCE_KINDS = {
  task: "Task",
  folder: "Memory folder",
  graph: "Graph",
  account: "Connector",
  app: "App",
  general: "qbash tools",
};
export type SourceKind = keyof typeof SOURCE_KINDS;

export const GENERAL = {
  tasks: { label: "Tasks", description: "Find, build, test and run tasks." },
  memories: { label: "Memories", description: "Work with any memory folder." },
  connectors: { label: "Connectors", description: "See what is connected, and ask for more." },
  files: { label: "File Reader", description: "Read the files that runs return." },
};

export function identify(source: Source): { kind: SourceKind; name: string; label: string } {
  const kind =
    (["task", "folder", "graph", "account", "app"] as const).find((key) => source[key] !== undefined) ?? "general";
  const name = source[kind] ?? "";
  return { kind, name, label: source.general ? GENERAL[source.general].label : name };
}
