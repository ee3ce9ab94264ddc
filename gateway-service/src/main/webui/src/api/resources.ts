import { useQuery } from "@tanstack/react-query";
import { client, data, queries } from "./client";
import { CONNECTOR_TYPES } from "./connectorTypes";
import { everyPage } from "./hooks";
import { withoutLenders } from "./lenders";
import type { Reference, Schemas } from "./types";

/** The kinds of resource, whose routes differ only in these names. */
export interface Kinds {
  account: Schemas["Account"];
  app: Schemas["App"];
  design: Schemas["Design"];
  folder: Schemas["Folder"];
  graph: Schemas["Graph"];
  guardrail: Schemas["Guardrail"];
  project: Schemas["Project"];
  secret: Schemas["Secret"];
  server: Schemas["Server"];
  task: Schemas["Task"];
}
export type Kind = keyof Kinds;

// The generated client cannot take a union of routes, so those of projects stand for all.
const many = (kind: Kind) => `/${kind}s` as "/projects";
const one = (kind: Kind) => `/${kind}s/{project}` as "/projects/{project}";

export function useResources<K extends Kind>(kind: K) {
  return useQuery({
    queryKey: [kind],
    queryFn: () =>
      everyPage((cursor) => client.GET(many(kind), { params: { query: { cursor, limit: 1000 } } })) as Promise<
        Kinds[K][]
      >,
  });
}

export function useResource<K extends Kind>(kind: K, id: string | undefined, refetchInterval?: number) {
  return useQuery({
    queryKey: [kind, id],
    queryFn: () => data(client.GET(one(kind), { params: { path: { project: id ?? "" } } })) as Promise<Kinds[K]>,
    enabled: id !== undefined,
    refetchInterval,
  });
}

/** A key that is undefined goes back to its default. */
export async function changeResource<K extends Kind>(
  kind: K,
  id: string,
  changes: Partial<Kinds[K]>,
  query: { expected_version?: number; draft?: boolean } = {},
) {
  const body = Object.fromEntries(Object.entries(withoutLenders(changes)).map(([key, value]) => [key, value ?? null]));
  const saved = await data(client.PATCH(one(kind), { params: { path: { project: id }, query }, body }));
  queries.setQueryData([kind, id], saved);
  return saved as Kinds[K];
}

/** Saves some keys as a draft revision, and then the rest, which take effect at once. */
export async function saveInParts<K extends "task" | "app">(
  kind: K,
  id: string,
  changes: Partial<Kinds[K]>,
  version: number | undefined,
  isDrafted: (key: string) => boolean,
) {
  let saved: Pick<Partial<Schemas["Resource"]>, "version" | "warnings"> = { version };
  for (const draft of [true, false]) {
    const part = Object.entries(changes).filter(([key]) => draft === isDrafted(key));
    if (part.length > 0) {
      const query = { expected_version: saved.version, draft: draft || undefined };
      const { version, warnings = [] } = await changeResource(
        kind,
        id,
        Object.fromEntries(part) as Partial<Kinds[K]>,
        query,
      );
      saved = { version, warnings: [...(saved.warnings ?? []), ...warnings] };
    }
  }
  return saved;
}

export function deleteResource(kind: Kind, id: string, force: boolean) {
  return client.DELETE(one(kind), { params: { path: { project: id }, query: { force } } });
}

const PAGES: Record<string, string> = {
  account: "/connectors",
  app: "/apps",
  design: "/designs",
  folder: "/memory",
  graph: "/graphs",
  guardrail: "/guardrails",
  project: "/organization/projects",
  server: "/servers",
  task: "/tasks",
};

export function pageOf({ kind, id }: Pick<Reference, "kind" | "id">): string | undefined {
  return PAGES[kind] && `${PAGES[kind]}/${id}`;
}

export const manages = (resource: Schemas["Resource"]) => resource.permission === "full";

export const edits = (resource: Schemas["Resource"]) =>
  ["full", "edit", "write", "manage"].includes(resource.permission);

/** An account stays `connected` while its service is down, and then has a `problem`. */
export const stateOf = ({ allowed, state, problem }: Kinds["account"]) =>
  allowed ? (state === "connected" && problem ? "failing" : state) : "not_allowed";

export const isModel = (account: { type?: unknown }) =>
  Object.entries(CONNECTOR_TYPES).some(([name, type]) => name === account.type && type.isModel);
