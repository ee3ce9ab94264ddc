import { useQuery } from "@tanstack/react-query";
import { client, data } from "../api/client";
import { withoutLenders } from "../api/lenders";
import type { Schemas } from "../api/types";

/** What administrators set for the whole organization. Each has a route of its own. */
export interface Policies {
  name: string;
  require_second_factor?: boolean;
  guardrails?: string[];
  monthly_model_tokens?: number;
  stored_files_mb?: number;
  allowed: Schemas["AllowedConnectors"];
  groups: Schemas["ManifestGroup"][];
  on_failure: Schemas["FailureRoutes"];
}

export function usePolicies() {
  return useQuery({
    queryKey: ["policies"],
    queryFn: async (): Promise<Policies> => {
      const [{ name, require_second_factor, guardrails }, allowed, { groups }, { on_failure }, { caps }] =
        await Promise.all([
          data(client.GET("/organization")),
          data(client.GET("/allowed-connectors")),
          data(client.GET("/groups")),
          data(client.GET("/failure-routes")),
          data(client.GET("/usage/caps")),
        ]);
      return { name, require_second_factor, guardrails, allowed, groups, on_failure, ...caps };
    },
  });
}

/** The lists are tried before anything is saved, so that a refusal leaves all as it was. */
export async function savePolicies(changes: Partial<Policies>) {
  await saveLists(changes, true);
  const body = await organizationChanges(changes);
  const own = Object.keys(body).length > 0 ? await data(client.PATCH("/organization", { body })) : undefined;
  return { warnings: [own, ...(await saveLists(changes, false))].flatMap((report) => report?.warnings ?? []) };
}

async function saveLists({ allowed, groups, on_failure }: Partial<Policies>, dry_run: boolean) {
  const params = { query: { dry_run } };
  return [
    allowed && (await data(client.PUT("/allowed-connectors", { params, body: allowed }))),
    groups && (await data(client.PUT("/groups", { params, body: { groups } }))),
    on_failure && (await data(client.PUT("/failure-routes", { params, body: withoutLenders({ on_failure }) }))),
  ];
}

async function organizationChanges(changes: Partial<Policies>) {
  const changesCaps = "monthly_model_tokens" in changes || "stored_files_mb" in changes;
  const caps = changesCaps && { ...(await data(client.GET("/usage/caps"))).caps, ...changes };
  return {
    ...("name" in changes && { name: changes.name ?? "" }),
    ...("require_second_factor" in changes && { require_second_factor: changes.require_second_factor ?? false }),
    ...("guardrails" in changes && { guardrails: changes.guardrails ?? [] }),
    ...(caps && { caps: { monthly_model_tokens: caps.monthly_model_tokens, stored_files_mb: caps.stored_files_mb } }),
  };
}
