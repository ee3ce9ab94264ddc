import { expect, test } from "vitest";
import { byDay, totalsOf } from "./usageTotals";

const row = (task: string, day: string, run_seconds: number) => ({
  task,
  task_id: task,
  day,
  run_seconds,
  runs: 1,
  input_tokens: 3,
  output_tokens: 4,
});

test("totals are ranked, and those past the last series are added to it", () => {
  const totals = totalsOf(
    [row("A", "2030-01-30", 1), row("B", "2030-01-30", 2), row("C", "2030-01-30", 4), row("A", "2030-01-31", 8)],
    "run_time",
  );

  expect(totals.map(({ name, runs, run_time, tokens }) => [name, runs, run_time, tokens])).toEqual([
    ["A", 2, 9, 14],
    ["C", 1, 4, 7],
    ["B", 1, 2, 7],
  ]);
  expect(byDay(totals, 2, new Date("2030-01-31T23:59:00Z")).slice(-3)).toEqual([
    { day: "2030-01-29", 0: 0, 1: 0 },
    { day: "2030-01-30", 0: 1, 1: 6 },
    { day: "2030-01-31", 0: 8, 1: 0 },
  ]);
});
