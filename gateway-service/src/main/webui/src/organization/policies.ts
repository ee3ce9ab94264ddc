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

export async function savePolicies(changes: Partial<Policies>) {
  const { name = "", allowed, groups, on_failure } = changes;
  if ("name" in changes) {
    await client.PATCH("/organization", { body: { name } });
  }
  if ("require_second_factor" in changes) {
    await client.PATCH("/organization", { body: { require_second_factor: changes.require_second_factor ?? false } });
  }
  if ("monthly_model_tokens" in changes || "stored_files_mb" in changes) {
    const { monthly_model_tokens, stored_files_mb } = { ...(await data(client.GET("/usage/caps"))).caps, ...changes };
    await client.PATCH("/organization", { body: { caps: { monthly_model_tokens, stored_files_mb } } });
  }
  const reports = [
    "guardrails" in changes
      ? await data(client.PATCH("/organization", { body: { guardrails: changes.guardrails ?? [] } }))
      : undefined,
    allowed && (await data(client.PUT("/allowed-connectors", { body: allowed }))),
    groups && (await data(client.PUT("/groups", { body: { groups } }))),
    on_failure && (await data(client.PUT("/failure-routes", { body: withoutLenders({ on_failure }) }))),
  ];
  return { warnings: reports.flatMap((report) => report?.warnings ?? []) };
}
