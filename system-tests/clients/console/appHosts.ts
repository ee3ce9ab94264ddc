// The other side of MCP Apps, from that project's own packages: its sample servers, and a host on its bridge.
import { once } from "node:events";
import { createServer } from "node:http";
import { NodeStreamableHTTPServerTransport } from "@modelcontextprotocol/node";
import { build } from "esbuild";

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    [Symbol.asyncDispose]: async () => server.close().closeAllConnections(),
  };
}

export async function sampleServer(name) {
  const sample = await import(`@modelcontextprotocol/server-${name}`);
  return listen(async (request, response) => {
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await sample.createServer().connect(transport);
    await transport.handleRequest(request, response);
  });
}

const HOST = `
  import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
  const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts allow-forms", width: 900, height: 800 });
  document.body.append(frame);
  const bridge = new AppBridge(null, { name: "host", version: "1" }, { serverTools: {}, logging: {} }, { hostContext: { theme: "dark" } });
  bridge.oncalltool = (params) => callTool(params);
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = await readView();
`;

/** Shows a tool's view in the page. As in any host, the view can call only the listed tools that are open to it. */
export async function showInBridge(page, client, name) {
  const { tools } = await client.listTools();
  const uri = tools.find((tool) => tool.name === name)._meta.ui.resourceUri;
  const open = tools.filter((tool) => tool._meta?.ui?.visibility?.includes("app") ?? true).map((tool) => tool.name);
  await page.exposeFunction("readView", async () => (await client.readResource({ uri })).contents[0].text);
  await page.exposeFunction(
    "callTool",
    (call) => open.includes(call.name) && client.callTool({ name: call.name, arguments: call.arguments }),
  );
  const { outputFiles } = await build({
    stdin: { contents: HOST, resolveDir: import.meta.dirname },
    bundle: true,
    format: "esm",
    write: false,
  });
  await page.addScriptTag({ type: "module", content: outputFiles[0].text });
}
