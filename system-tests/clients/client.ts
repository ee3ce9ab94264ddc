// Connects the official TypeScript client to QBASH_SERVER_URL, makes the calls on standard input, and prints what it got.
import { json } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const calls = (await json(process.stdin)) as { name: string; arguments: Record<string, unknown> }[];
const transport = new StreamableHTTPClientTransport(new URL(process.env.QBASH_SERVER_URL ?? ""), {
  requestInit: { headers: { Authorization: `Bearer ${process.env.QBASH_SERVER_TOKEN}` } },
});
const client = new Client({ name: "qbash-tests", version: "1" });
await client.connect(transport);

const { tools } = await client.listTools();
const results = [];
for (const call of calls) {
  results.push(await client.callTool(call));
}
console.log(JSON.stringify({ instructions: client.getInstructions(), tools, results }));
await client.close();
