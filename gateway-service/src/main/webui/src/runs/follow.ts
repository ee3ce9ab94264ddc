import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api, client, data, queries } from "../api/client";
import { pollUntil, usePages } from "../api/hooks";
import type { Run } from "../api/types";

const POLL_MS = 700;

interface Log {
  lines: string[];
  after: number;
  complete: boolean;
}

export function useRun(id: string) {
  return api.useQuery(
    "get",
    "/runs/{id}",
    { params: { path: { id } } },
    { refetchInterval: pollUntil((run: Run) => run.finished_at, POLL_MS) },
  );
}

export function useLogLines({ execution_id: id, attempts }: Run) {
  const queryKey = ["lines", id, attempts];
  return useQuery({
    queryKey,
    queryFn: async (): Promise<Log> => {
      const { lines = [], after = 0 } = queries.getQueryData<Log>(queryKey) ?? {};
      const page = await data(client.GET("/runs/{id}/logs", { params: { path: { id }, query: { after } } }));
      return { lines: [...lines, ...page.lines], after: page.next_after, complete: page.complete };
    },
    refetchInterval: pollUntil((log: Log) => log.complete, POLL_MS),
  });
}

/** A list that grows while the run goes on, and is read once more when it has ended. */
export function useGrowing<T>(run: Run, name: string, read: Parameters<typeof usePages<T>>[1]) {
  const pages = usePages([name, run.execution_id], read, run.finished_at ? undefined : 2 * POLL_MS);
  const going = useRef(!run.finished_at);
  const { refetch } = pages;
  useEffect(() => {
    if (going.current && run.finished_at) {
      refetch();
    }
  }, [run.finished_at, refetch]);
  return pages;
}

export function elapsed({ started_at, finished_at }: { started_at?: string; finished_at?: string }): number {
  return started_at ? Math.max(0, (finished_at ? Date.parse(finished_at) : Date.now()) - Date.parse(started_at)) : 0;
}

/** What a run is waiting for, if it waits. One that waits for its next attempt with no error is in a long sleep or a wait. */
export function statusOf({ status, error, progress, finished_at }: Run): string {
  if (!finished_at && status !== "terminating" && (progress?.question || progress?.approval_id)) {
    return progress.question ? "awaiting_answer" : "awaiting_approval";
  }
  return status === "awaiting_retry" && !error ? "waiting" : status;
}
