import type { Schemas } from "../api/types";

export interface CallFilter {
  caller?: string;
  tool?: string;
  status?: Schemas["CallStatus"];
  address?: (typeof OFFICIAL_ADDRESSES)[number];
}

export const OFFICIAL_ADDRESSES = [
  "/mcp",
  "/agent-builder/mcp",
  "/agent-builder/knowledge/mcp",
  "/agent-executor/v1/mcp",
  "/app-builder/api/v1/mcp",
] as const;

/** The route of a server's log, or of the official one's. The generated client takes no union, so the first stands for both. */
export function logOf(server: string | undefined) {
  const route = (server ? "/servers/{server}/calls" : "/official-server/calls") as "/servers/{server}/calls";
  return { route, path: { server: server ?? "" } };
}

export const RANGES = {
  "Last hour": { minutes: 2, periods: 30 },
  "Last 24 hours": { minutes: 60, periods: 24 },
  "Last 7 days": { minutes: 360, periods: 28 },
  "Last 30 days": { minutes: 1440, periods: 30 },
};
export type Range = keyof typeof RANGES;

/** When each period of a range begins, as the API counts them. The last is under way. */
export function starts(range: Range): number[] {
  const { minutes, periods } = RANGES[range];
  const length = minutes * 60_000;
  const last = Math.floor(Date.now() / length);
  return Array.from({ length: periods }, (_, index) => (last - periods + 1 + index) * length);
}

export const since = (range: Range) => new Date(Math.min(...starts(range))).toISOString();
