// Connects the official TypeScript client in the revision given, calls `work`, and waits for the list of tools to change.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

setTimeout(() => process.exit(1), 150_000).unref();

const revision = process.argv[2];
const changed = Promise.withResolvers<string[]>();
const client = new Client(
  { name: "qbash-tests", version: "1" },
  {
    versionNegotiation: { mode: revision === "2025-11-25" ? "legacy" : "auto" },
    listChanged: {
      tools: {
        onChanged: (error, tools) => (tools ? changed.resolve(tools.map((tool) => tool.name)) : changed.reject(error)),
      },
    },
  },
);
await client.connect(
  new StreamableHTTPClientTransport(new URL(process.env.QBASH_SERVER_URL ?? ""), {
    requestInit: { headers: { Authorization: `Bearer ${process.env.QBASH_SERVER_TOKEN}` } },
  }),
);
console.log(`revision: ${client.getNegotiatedProtocolVersion()}`);

const result = await client.callTool(
  { name: "work" },
  { onprogress: ({ message }) => console.log(`progress: ${message}`) },
);
console.log(`result: ${result.content.map((block) => (block.type === "text" ? block.text : block.type))}`);
console.log(`tools: ${await changed.promise}`);
await client.close();
