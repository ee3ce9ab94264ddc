import type { Schemas } from "../api/types";

export const DAYS = 30;
const DAY_MS = 86_400_000;

export type Grouping = "task" | "member";
export type Measure = "run_time" | "tokens";

/** Of one task or member. */
export interface Total extends Record<Measure | "runs", number> {
  name: string;
  /** The chosen measure. */
  byDay: Record<string, number>;
}

/** The largest first. */
export function totalsOf(rows: Schemas["RunUsage"][], measure: Measure): Total[] {
  const totals = new Map<string | undefined, Total>();
  for (const row of rows) {
    const name = row.member ?? row.task ?? (row.task_id ? "A deleted task" : "The builder and snippets");
    const key = row.member ?? row.task_id;
    const total = totals.get(key) ?? { name, runs: 0, run_time: 0, tokens: 0, byDay: {} };
    const used = { run_time: row.run_seconds, tokens: row.input_tokens + row.output_tokens };
    total.runs += row.runs;
    total.run_time += used.run_time;
    total.tokens += used.tokens;
    total.byDay[row.day] = (total.byDay[row.day] ?? 0) + used[measure];
    totals.set(key, total);
  }
  return [...totals.values()].sort((one, other) => other[measure] - one[measure]);
}

/** A row for every day, with each series under its index. The last series takes all the totals that are left. */
export function byDay(totals: Total[], seriesCount: number, now: Date) {
  return Array.from({ length: DAYS }, (_, index) => {
    const day = new Date(now.getTime() - (DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    const amounts: Record<number, number> = {};
    totals.forEach((total, rank) => {
      const series = Math.min(rank, seriesCount - 1);
      amounts[series] = (amounts[series] ?? 0) + (total.byDay[day] ?? 0);
    });
    return { day, ...amounts };
  });
}
