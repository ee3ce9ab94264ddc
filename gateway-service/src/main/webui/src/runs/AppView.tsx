import { useQuery } from "@tanstack/react-query";
import { api, client, data } from "../api/client";
import { contentOf } from "../api/files";
import type { Schemas, Values } from "../api/types";
import { ViewFrame } from "../apps/ViewFrame";
import { useOffering } from "../resource/offering";
import { Loaded } from "../ui/states";

type Step = Schemas["Step"];

type Resource = { mimeType?: string; text?: string; blob?: string };

const VIEW_SUFFIX = ".mcp-app.html";

export function hasView(meta: unknown) {
  const given = meta as { ui?: { resourceUri?: string }; "ui/resourceUri"?: string } | undefined;
  return Boolean(given?.ui?.resourceUri ?? given?.["ui/resourceUri"]);
}

/** The MCP Apps view of the tool that a step called, if it has one. Such a step is named "TOOL on ACCOUNT". */
export function StepView({ step: { name, inputs, result, cut } }: { step: Step }) {
  const [, tool = "", account = ""] = /^(\S+) on (.+)$/.exec(name) ?? [];
  const { id, operations } = useOffering("account", account);
  const shown =
    hasView(operations?.find((offered) => offered.name === tool)?.annotations?._meta) && result !== undefined && !cut;
  const params = { path: { account: id ?? "", tool } };
  const view = api.useQuery(
    "get",
    "/accounts/{account}/tools/{tool}/view",
    { params },
    { enabled: shown, staleTime: "static" },
  );
  const whole =
    typeof result === "string"
      ? { content: [{ type: "text", text: result }] }
      : { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
  return (
    shown && (
      <Loaded query={view}>
        {({ html }) => (
          <ViewFrame
            title={`View of ${name}`}
            html={html}
            call={{ inputs, result: whole }}
            answer={(body) => data(client.POST("/accounts/{account}/tools/{tool}/view/requests", { params, body }))}
          />
        )}
      </Loaded>
    )
  );
}

/** The view of a call that has just been made on a server. */
export function CallView({
  server,
  tool,
  inputs,
  result,
}: {
  server: string;
  tool: string;
  inputs: Values;
  result: object;
}) {
  const params = { path: { server, tool } };
  return (
    <Loaded
      query={api.useQuery("get", "/servers/{server}/tools/{tool}/view", { params }, { staleTime: "static", gcTime: 0 })}
    >
      {({ html }) => (
        <ViewFrame
          title={`View of ${tool}`}
          html={html}
          call={{ inputs, result }}
          answer={(body) => data(client.POST("/servers/{server}/tools/{tool}/view/requests", { params, body }))}
        />
      )}
    </Loaded>
  );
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
  return html !== undefined && <ViewFrame title={`View of ${name}`} html={html} call={{ inputs: {}, result }} />;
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
    <Loaded query={page}>
      {(html) => <ViewFrame title={`View of ${file.name.replace(VIEW_SUFFIX, "")}`} html={html} />}
    </Loaded>
  );
}
