import { Paper, useComputedColorScheme } from "@mantine/core";
import { useDidUpdate, useWindowEvent } from "@mantine/hooks";
import { useRef, useState } from "react";
import type { Values } from "../api/types";

const MAX_HEIGHT = 800;

/** With a uri it reads a resource, and with a name it calls a tool. */
export type ViewRequest = { uri?: string; name?: string; arguments?: Values };

interface Props {
  title: string;
  html: string;
  /** The call that it shows, with its result in MCP's form. */
  call?: { inputs: unknown; result: object };
  /** Without this, it can ask for nothing. */
  answer?: (request: ViewRequest) => Promise<unknown>;
  onError?: (message: string) => void;
  /** By default, what it asks for. */
  height?: string;
}

/** A host of MCP Apps. The page has no origin and no network, so these messages are all that it has. */
export function ViewFrame({ title, html, call, answer, onError, height }: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [wanted, setWanted] = useState(240);
  const theme = useComputedColorScheme();

  // A sandboxed frame has no origin to name. A long integer is an object here, which JSON turns back into a number.
  const send = (message: object) =>
    frame.current?.contentWindow?.postMessage(JSON.parse(JSON.stringify({ jsonrpc: "2.0", ...message })), "*");

  useDidUpdate(() => send({ method: "ui/notifications/host-context-changed", params: { theme } }), [theme]);

  async function resultOf(method: string, params: ViewRequest) {
    if (method === "ui/initialize") {
      return {
        protocolVersion: "2026-01-26",
        hostInfo: { name: "qbash", version: "1" },
        hostCapabilities: { logging: {}, ...(answer && { serverTools: {}, serverResources: {} }) },
        hostContext: { theme, displayMode: "inline", locale: navigator.language },
      };
    }
    if (method === "tools/call") {
      return answer?.({ name: String(params.name), arguments: params.arguments });
    }
    if (method === "resources/read") {
      return answer?.({ uri: String(params.uri) });
    }
    return method === "ping" ? {} : undefined;
  }

  useWindowEvent("message", ({ source, data }) => {
    const { id, method, params = {} } = data ?? {};
    if (!source || source !== frame.current?.contentWindow || !method) {
      return;
    }
    if (id !== undefined) {
      resultOf(method, params).then(
        (result) =>
          send(result ? { id, result } : { id, error: { code: -32601, message: "This host cannot do that." } }),
        (failure) => send({ id, error: { code: -32000, message: failure.message } }),
      );
    } else if (method === "ui/notifications/sandbox-proxy-ready") {
      send({ html });
    } else if (method === "ui/notifications/initialized" && call) {
      send({ method: "ui/notifications/tool-input", params: { arguments: call.inputs ?? {} } });
      send({ method: "ui/notifications/tool-result", params: call.result });
    } else if (method === "ui/notifications/size-changed" && Number.isFinite(params.height)) {
      setWanted(Math.min(MAX_HEIGHT, Math.max(40, params.height + 2)));
    } else if (method === "notifications/message" && params.level === "error") {
      onError?.(String(params.data));
    }
  });

  return (
    <Paper
      component="iframe"
      key={html}
      ref={frame}
      withBorder
      title={title}
      src="/console/view"
      sandbox="allow-scripts allow-forms"
      w="100%"
      h={height ?? wanted}
    />
  );
}
