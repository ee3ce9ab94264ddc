import { usePrevious } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, client, data, queries } from "../api/client";
import { useAction } from "../api/hooks";
import type { Values } from "../api/types";
import { parseResult } from "../tasks/building";

/** What the App Builder's tools answer. */
export interface Build {
  build_id: string;
  app_id?: string;
  execution_id: string;
  status: "running" | "awaiting_approval" | "awaiting_answer" | "success" | "unchanged" | "failed";
  message: string;
  plan?: { name: string; summary: string; steps: string[]; tasks: { name: string; description: string }[] };
  question?: { question: string; options: string[] };
  page_errors: string[];
  warnings: string[];
}

const callBuilder = async (tool: string, given: Values) =>
  parseResult<Build>(
    await data(
      client.POST("/app-builder/tools/{tool}/calls", { params: { path: { tool } }, body: { arguments: given } }),
    ),
  );

/** The person's latest build of one app, or of a new one. The server keeps it. */
export function useAppBuild(app: string | undefined) {
  const latest = api.useQuery("get", "/app-builder/sessions", { params: { query: { app } } }, { gcTime: 0 }).data
    ?.results[0];
  // Null after "Start again".
  const [chosen, setChosen] = useState<string | null>();
  if (chosen === undefined && latest) {
    setChosen(latest.session_id);
  }
  const following = useQuery({
    queryKey: ["app build", chosen],
    enabled: !!chosen,
    refetchInterval: ({ state }) => state.data?.status === "running" && 500,
    queryFn: () => callBuilder("get_app_build", { build_id: chosen, wait_seconds: 0 }),
  });
  const running = following.data?.status === "running";
  const wasRunning = usePrevious(running);
  useEffect(() => {
    if (wasRunning && !running) {
      queries.invalidateQueries();
    }
  }, [wasRunning, running]);

  const send = useAction(
    async ([tool, given]: [string, Values]) => {
      const build = await callBuilder(tool, chosen ? { build_id: chosen, ...given } : { app, ...given });
      queries.setQueryData(["app build", build.build_id], build);
      setChosen(build.build_id);
    },
    { shownInPlace: true },
  );
  const messages = latest?.session_id === chosen ? (latest?.messages ?? []) : [];
  return {
    // The last turn is shown with how it stands.
    earlier: messages.at(-1)?.role === "assistant" ? messages.slice(0, -1) : messages,
    build: following.data,
    send,
    forget: () => setChosen(null),
    failure: send.error ?? following.error,
  };
}
