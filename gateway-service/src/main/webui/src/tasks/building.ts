import { usePrevious, useSessionStorage } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, client, data, queries } from "../api/client";
import { useAction } from "../api/hooks";
import { session } from "../api/session";
import type { Schemas, Values } from "../api/types";

/** What build_task and revise_task answer. */
export interface Turn {
  session_id: string;
  execution_id: string;
  task_id?: string;
  status: "running" | "awaiting_answer" | "success" | "unchanged" | "failed";
  message: string;
  question?: { gate_id: string; question: string; options?: string[] };
}

/** It lasts for as long as this browser is signed in. */
const storageKey = (task = "new") => `builder/${session.form_token.slice(0, 8)}/${session.organization_id}/${task}`;

export function parseResult<T>(result: Schemas["ToolResult"]): T {
  const text = String(result.content?.[0]?.text);
  if (result.isError) {
    throw new Error(text);
  }
  return JSON.parse(text);
}

const callBuilder = async (tool: string, given: Values) =>
  parseResult<Turn>(
    await data(
      client.POST("/official-server/tools/{tool}/calls", { params: { path: { tool } }, body: { arguments: given } }),
    ),
  );

/** What is typed and not yet sent outlasts a visit to another page. */
export function useUnsent(field: string, task: string | undefined) {
  return useSessionStorage({ key: `${storageKey(task)}/${field}`, defaultValue: "", getInitialValueInEffect: false });
}

/** The person's latest conversation with the builder, about one task or a new one. The server keeps it. */
export function useBuilding(task: string | undefined) {
  const latest = api
    .useQuery("get", "/builder-sessions", { params: { query: { task } } })
    .data?.results.find(({ task_id }) => task_id === task)?.session_id;
  // Null after "New conversation".
  const [chosen, setChosen] = useState<string | null>();
  if (chosen === undefined && latest) {
    setChosen(latest);
  }
  const id = chosen ?? undefined;
  const messages =
    api.useQuery("get", "/builder-sessions/{session}", { params: { path: { session: id ?? "" } } }, { enabled: !!id })
      .data?.messages ?? [];
  const following = useQuery({
    queryKey: ["turn", id],
    enabled: !!id,
    refetchInterval: ({ state }) => state.data?.status === "running" && 500,
    queryFn: () => callBuilder("build_task", { session_id: id, wait_seconds: 0 }),
  });
  const last = following.data;
  const running = last?.status === "running";
  const wasRunning = usePrevious(running);
  useEffect(() => {
    if (wasRunning && !running) {
      queries.invalidateQueries();
    }
  }, [wasRunning, running]);

  const send = useAction(
    async ({ text, ...more }: { text: string; tests?: string; model?: string }) => {
      const said = last?.question
        ? { answer: { gate_id: last.question.gate_id, value: text } }
        : id || task
          ? { message: text }
          : { description: text };
      const revises = task !== undefined && !id;
      const turn = await callBuilder(revises ? "revise_task" : "build_task", {
        ...said,
        draft: revises || undefined,
        ...more,
        task_id: id ? undefined : task,
        session_id: id,
        wait_seconds: 0,
      });
      queries.setQueryData(["turn", turn.session_id], turn);
      setChosen(turn.session_id);
    },
    { shownInPlace: true },
  );

  return {
    // The last turn is shown with how it stands.
    earlier: messages.at(-1)?.role === "assistant" ? messages.slice(0, -1) : messages,
    last,
    send,
    forget: () => setChosen(null),
    failure: send.error ?? following.error,
  };
}
