import { Paper, useComputedColorScheme } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api } from "../api/client";
import { contentOf } from "../api/files";
import type { Schemas } from "../api/types";
import { useOffering } from "../resource/offering";
import { Loaded } from "../ui/states";

type Step = Schemas["Step"];

type Resource = { mimeType?: string; text?: string; blob?: string };

const MAX_HEIGHT = 800;
const VIEW_SUFFIX = ".mcp-app.html";

/** The MCP Apps view of the tool that a step called, if it has one. Such a step is named "TOOL on ACCOUNT". */
export function StepView({ step }: { step: Step }) {
  const [, tool = "", account = ""] = /^(\S+) on (.+)$/.exec(step.name) ?? [];
  const { id, operations } = useOffering("account", account);
  const meta = operations?.find(({ name }) => name === tool)?.annotations?._meta as
    | { ui?: { resourceUri?: string }; "ui/resourceUri"?: string }
    | undefined;
  const shown = Boolean(meta?.ui?.resourceUri ?? meta?.["ui/resourceUri"]) && step.result !== undefined && !step.cut;
  const view = api.useQuery(
    "get",
    "/accounts/{account}/tools/{tool}/view",
    { params: { path: { account: id ?? "", tool } } },
    { enabled: shown, staleTime: "static" },
  );
  return shown && <Loaded query={view}>{({ html }) => <Frame html={html} step={step} />}</Loaded>;
}

/** The page that a tool gave as its result. */
export function ResultView({ name, result }: { name: string; result: Schemas["ToolResult"] }) {
  const page = result.content
    ?.map((block) => block.resource as Resource | undefined)
    .find((resource) => resource?.mimeType?.replaceAll(" ", "") === "text/html;profile=mcp-app");
  const html =
    page?.blob === undefined
      ? page?.text
      : new TextDecoder().decode(Uint8Array.from(atob(page.blob), (character) => character.charCodeAt(0)));
  return html !== undefined && <Frame html={html} step={{ name, result: result.structuredContent }} />;
}

/** A run keeps such a page as a file. */
export const isView = (file: Schemas["File"]) => file.name.endsWith(VIEW_SUFFIX);

export function FileView({ file }: { file: Schemas["File"] }) {
  const page = useQuery({
    queryKey: ["view", file.file_id],
    queryFn: async () => new TextDecoder().decode(await contentOf(file)),
    staleTime: "static",
  });
  return (
    <Loaded query={page}>{(html) => <Frame html={html} step={{ name: file.name.replace(VIEW_SUFFIX, "") }} />}</Loaded>
  );
}

/** A host that only shows: the view is given its call, and can ask for nothing. */
function Frame({
  html,
  step: { name, inputs, result = "" },
}: {
  html: string;
  step: Pick<Step, "name" | "inputs" | "result">;
}) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [height, setHeight] = useState(240);
  const theme = useComputedColorScheme();

  useWindowEvent("message", ({ source, data }) => {
    const view = frame.current?.contentWindow;
    if (!view || source !== view) {
      return;
    }
    // A sandboxed frame has no origin to name.
    const send = (message: object) => view.postMessage({ jsonrpc: "2.0", ...message }, "*");
    const { id, method, params } = data ?? {};
    switch (method) {
      case "ui/notifications/sandbox-proxy-ready":
        return send({ html });
      case "ui/initialize":
        return send({
          id,
          result: {
            protocolVersion: "2026-01-26",
            hostInfo: { name: "qbash", version: "1" },
            hostCapabilities: {},
            hostContext: { theme, displayMode: "inline" },
          },
        });
      case "ui/notifications/initialized": {
        const text = typeof result === "string" ? result : JSON.stringify(result);
        send({
          method: "ui/notifications/tool-input",
          params: { arguments: JSON.parse(JSON.stringify(inputs ?? {})) },
        });
        return send({
          method: "ui/notifications/tool-result",
          params: {
            content: [{ type: "text", text }],
            ...(typeof result === "string" ? {} : { structuredContent: JSON.parse(text) }),
          },
        });
      }
      case "ui/notifications/size-changed":
        return Number.isFinite(params?.height) && setHeight(Math.min(MAX_HEIGHT, Math.max(40, params.height)));
      default:
        return (
          id !== undefined &&
          method &&
          send(
            method === "ping"
              ? { id, result: {} }
              : { id, error: { code: -32601, message: "This host only shows a view." } },
          )
        );
    }
  });

  return (
    <Paper
      component="iframe"
      ref={frame}
      withBorder
      title={`View of ${name}`}
      src="/console/view"
      sandbox="allow-scripts"
      w="100%"
      h={height}
    />
  );
}
