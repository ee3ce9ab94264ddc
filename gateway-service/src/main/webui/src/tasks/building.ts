import { useLocalStorage, useSessionStorage } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { client, data, queries } from "../api/client";
import { useAction } from "../api/hooks";
import { session } from "../api/session";
import type { Values } from "../api/types";

/** What build_task and revise_task answer. */
export interface Turn {
  session_id: string;
  execution_id: string;
  task_id?: string;
  status: "running" | "awaiting_answer" | "success" | "unchanged" | "failed";
  message: string;
  question?: { gate_id: string; question: string; options?: string[] };
}

type Exchange = { asked: string; turn: Turn };

/** It lasts for as long as this browser is signed in. */
const storageKey = (task = "new") => `builder/${session.form_token.slice(0, 8)}/${session.organization_id}/${task}`;

async function callBuilder(tool: string, given: Values): Promise<Turn> {
  const result = await data(
    client.POST("/official-server/tools/{tool}/calls", { params: { path: { tool } }, body: { arguments: given } }),
  );
  const text = String(result.content?.[0]?.text);
  if (result.isError) {
    throw new Error(text);
  }
  return JSON.parse(text);
}

/** What is typed and not yet sent outlasts a visit to another page. */
export function useUnsent(field: string, task: string | undefined) {
  return useSessionStorage({ key: `${storageKey(task)}/${field}`, defaultValue: "", getInitialValueInEffect: false });
}

/** A conversation with the builder, about one task or a new one. */
export function useBuilding(task: string | undefined) {
  const [exchanges, setExchanges, forget] = useLocalStorage<Exchange[]>({
    key: storageKey(task),
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const last = exchanges.at(-1)?.turn;
  const running = last?.status === "running";

  const following = useQuery({
    queryKey: ["turn", last?.execution_id],
    enabled: running,
    refetchInterval: 500,
    queryFn: () => callBuilder("build_task", { session_id: last?.session_id, wait_seconds: 2 }),
  });

  const seen = following.data;
  useEffect(() => {
    if (seen && running) {
      setExchanges((all) =>
        all.map((exchange) =>
          exchange.turn.execution_id === seen.execution_id ? { ...exchange, turn: seen } : exchange,
        ),
      );
      if (seen.status !== "running") {
        queries.invalidateQueries();
      }
    }
  }, [seen, running, setExchanges]);

  const send = useAction(
    async ({ text, ...more }: { text: string; tests?: string }) => {
      const said = last?.question
        ? { answer: { gate_id: last.question.gate_id, value: text } }
        : last || task
          ? { message: text }
          : { description: text };
      const revises = task !== undefined && !last;
      const turn = await callBuilder(revises ? "revise_task" : "build_task", {
        ...said,
        draft: revises || undefined,
        ...more,
        task_id: last ? undefined : task,
        session_id: last?.session_id,
        wait_seconds: 0,
      });
      setExchanges((all) => [
        ...all.filter((exchange) => exchange.turn.execution_id !== turn.execution_id),
        { asked: text, turn },
      ]);
    },
    { shownInPlace: true },
  );

  /** The conversation goes on beside the task that it has made. */
  function handOver(made: string) {
    localStorage.setItem(storageKey(made), JSON.stringify(exchanges));
    forget();
  }

  return { exchanges, last, send, forget, handOver, failure: send.error ?? (running ? following.error : null) };
}
