import { useRef } from "react";
import { client, data, queries } from "../api/client";
import type { Schemas } from "../api/types";
import { ViewFrame, type ViewRequest } from "./ViewFrame";

const MAX_REPORTS = 10;

interface Props {
  page: Schemas["AppPage"];
  draft?: boolean;
  height?: string;
}

/** An app, running. What a draft throws is kept for the builder. */
export function AppFrame({ page: { id, name, revision, html }, draft, height }: Props) {
  const reported = useRef(new Set<string>()).current;

  async function answer({ name: tool, arguments: given }: ViewRequest) {
    const route = draft ? "/apps/{app}/draft/tools/{tool}/calls" : "/apps/{app}/tools/{tool}/calls";
    // A name such as ".." would change the route.
    if (!tool || !/^\w[\w.-]*$/.test(tool)) {
      throw new Error("An app can call only its own tools.");
    }
    return data(client.POST(route, { params: { path: { app: id, tool } }, body: { arguments: given } }));
  }

  async function report(text: string) {
    const message = text.slice(0, 1000);
    if (reported.size < MAX_REPORTS && !reported.has(message)) {
      reported.add(message);
      await client.POST("/apps/{app}/page-errors", { params: { path: { app: id } }, body: { revision, message } });
      await queries.invalidateQueries({ predicate: ({ queryKey: [key] }) => key === "app" || key === "app build" });
    }
  }

  return <ViewFrame title={name} html={html} answer={answer} onError={draft ? report : undefined} height={height} />;
}
