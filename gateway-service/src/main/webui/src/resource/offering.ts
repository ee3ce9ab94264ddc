import { api } from "../api/client";
import { useResource, useResources } from "../api/resources";

/** The operations are undefined until they are read, and stay so for a source that this person may not use. */
export function useOffering(kind: "task" | "folder" | "graph" | "account" | "app" | "general", name: string) {
  const resourceKind = kind === "general" ? "task" : kind;
  const list = useResources(resourceKind).data;
  const id = kind === "general" ? undefined : list?.find((resource) => resource.name === name)?.id;
  const resource = useResource(resourceKind, id).data;
  const groups = api.useQuery("get", "/general-tools", {}, { enabled: kind === "general" }).data;
  return {
    id,
    operations: (kind === "general" ? groups?.results.find((group) => group.name === name) : resource)?.operations,
    hidden: kind !== "general" && list !== undefined && id === undefined,
    personal: resource !== undefined && "own_connect_url" in resource,
    mcp: resource !== undefined && "type" in resource && resource.type === "mcp",
  };
}
