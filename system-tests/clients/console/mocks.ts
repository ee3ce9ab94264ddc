// The outside services of the console's tests, on loopback.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

async function serve(answer) {
  const server = createServer(async (request, response) => {
    const [status, body, headers] = answer(new URL(request.url, origin), request.headers, await text(request));
    response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, [Symbol.asyncDispose]: async () => server.close().closeAllConnections() };
}

/** It is built on the official SDK for views, and reports what it cannot reach. */
function view() {
  const sdk = readFileSync(new URL(import.meta.resolve("@modelcontextprotocol/ext-apps/app-with-deps")), "utf8");
  const app = /(\w+) as App\b/.exec(sdk)[1];
  return `<!doctype html><body style="font-family: sans-serif; background: white"><p id="result"></p><p id="reach"></p><script type="module">${sdk.replaceAll("</script", "<\\/script")}
    {
      const shown = new ${app}({ name: "issues", version: "1" });
      shown.ontoolresult = ({ structuredContent }) => (document.getElementById("result").textContent = "Found: " + structuredContent.title);
      await shown.connect();
      const tries = await Promise.allSettled([fetch("/console/session", { method: "POST", mode: "no-cors" }), (async () => parent.document.title)()]);
      document.getElementById("reach").textContent = tries.map(({ status }) => status).join(" ");
    }</script>`;
}

/** An issue tracker's MCP server. At /guarded it wants an OAuth sign-in. */
export async function upstream() {
  const calls = [];
  const state = { revoked: false };
  const tools = [
    {
      name: "find_issue",
      description: "Find an issue by words of its title.",
      inputSchema: { type: "object", properties: { words: { type: "string" } }, required: ["words"] },
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: "ui://issue" } },
    },
    {
      name: "close_issue",
      description: "Close an issue.",
      inputSchema: { type: "object", properties: { id: { type: "integer" } } },
    },
  ];
  const methods = {
    initialize: () => ({
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "tracker", version: "1" },
    }),
    "tools/list": () => ({ tools }),
    "resources/read": ({ uri }) => ({ contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: view() }] }),
    "tools/call": ({ name }, raw) => {
      calls.push(raw);
      return name === "find_issue"
        ? { content: [{ type: "text", text: "Invoices are late" }], structuredContent: { title: "Invoices are late" } }
        : { content: [{ type: "text", text: "Closed" }] };
    },
  };
  const server = await serve(({ origin, pathname, searchParams }, headers, body) => {
    switch (pathname) {
      case "/resource":
        return [200, { resource: `${origin}/guarded`, authorization_servers: [origin] }];
      case "/.well-known/oauth-authorization-server":
        return [
          200,
          {
            issuer: origin,
            authorization_endpoint: `${origin}/authorize`,
            token_endpoint: `${origin}/token`,
            registration_endpoint: `${origin}/register`,
            code_challenge_methods_supported: ["S256"],
          },
        ];
      case "/register":
        return [201, { client_id: "registered" }];
      case "/authorize":
        state.revoked = false;
        return [
          302,
          undefined,
          {
            Location: `${searchParams.get("redirect_uri")}?${new URLSearchParams({ code: "a-code", state: searchParams.get("state") })}`,
          },
        ];
      case "/token":
        return [200, { access_token: "an-upstream-token", token_type: "Bearer" }];
    }
    if (pathname === "/guarded" && (state.revoked || headers.authorization !== "Bearer an-upstream-token")) {
      return [401, {}, { "WWW-Authenticate": `Bearer resource_metadata="${origin}/resource"` }];
    }
    if (!body) {
      return [405];
    }
    const { id, method, params } = JSON.parse(body);
    const answer = methods[method]
      ? { result: methods[method](params, body) }
      : { error: { code: -32601, message: "No such method" } };
    return id === undefined ? [202] : [200, { jsonrpc: "2.0", id, ...answer }];
  });
  return { ...server, url: `${server.origin}/mcp`, tools, calls, state };
}

/** An OpenAI-compatible API that gives the replies lined up: a text, a tool's name and arguments, or the status of a failure. */
export async function model() {
  const replies = [];
  const server = await serve(({ pathname }) => {
    if (pathname.endsWith("/models")) {
      return [200, { data: [] }];
    }
    const reply = replies.shift();
    if (typeof reply === "number") {
      return [reply, { error: { message: "The provider has had enough." } }, { "Retry-After": "0" }];
    }
    const message =
      typeof reply === "string"
        ? { content: reply }
        : {
            tool_calls: [
              {
                id: `call_${replies.length}`,
                type: "function",
                function: { name: reply[0], arguments: JSON.stringify(reply[1]) },
              },
            ],
          };
    return [
      200,
      {
        choices: [
          {
            index: 0,
            finish_reason: message.content ? "stop" : "tool_calls",
            message: { role: "assistant", ...message },
          },
        ],
        usage: { prompt_tokens: 100, completion_tokens: 10 },
      },
    ];
  });
  return {
    ...server,
    replies,
    account: { name: "Local model", type: "openai", url: `${server.origin}/v1`, model: "scripted" },
  };
}
