// A model on loopback, in each client's own API. It runs the task, reads the document to its end, and stops.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as bodyOf } from "node:stream/consumers";

// biome-ignore lint/suspicious/noExplicitAny: four vendors' formats, of which only a few fields are read
type Json = any;

interface Call {
  id: string;
  tool: string;
  input: object;
}

interface Api {
  lastResult(request: Json): unknown;
  events(call: Call | undefined): Json[];
}

const DONE = "All read.";

const APIS: Record<string, Api> = {
  "/messages": {
    lastResult: ({ messages }) =>
      messages.flatMap(({ content }: Json) => content).findLast(isA("tool_result"))?.content,
    events: (call) => [
      {
        type: "message_start",
        message: {
          id: `msg_${call?.id}`,
          type: "message",
          role: "assistant",
          model: "mock",
          content: [],
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: "content_block_start",
        index: 0,
        content_block: call
          ? { type: "tool_use", id: call.id, name: `mcp__team__${call.tool}`, input: {} }
          : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: call
          ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
          : { type: "text_delta", text: DONE },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
      { type: "message_stop" },
    ],
  },
  "/responses": {
    lastResult: ({ input }) => input.findLast(isA("function_call_output"))?.output,
    events: (call) => [
      { type: "response.created", response: { id: "response" } },
      {
        type: "response.output_item.done",
        item: call
          ? {
              type: "function_call",
              call_id: call.id,
              namespace: "mcp__team",
              name: call.tool,
              arguments: JSON.stringify(call.input),
            }
          : { type: "message", role: "assistant", content: [{ type: "output_text", text: DONE }] },
      },
      { type: "response.completed", response: { id: "response" } },
    ],
  },
  ":streamGenerateContent": {
    lastResult: ({ contents }) =>
      contents.flatMap(({ parts }: Json) => parts).findLast((part: Json) => part.functionResponse)?.functionResponse
        .response.output,
    events: (call) => {
      // Gemini's models are offered this argument on every tool.
      const part = call
        ? { functionCall: { name: `mcp_team_${call.tool}`, args: { ...call.input, wait_for_previous: true } } }
        : { text: DONE };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
    },
  },
  "/chat/completions": {
    lastResult: ({ messages }) => messages.findLast(({ role }: Json) => role === "tool")?.content,
    events: (call) => {
      const delta = call
        ? {
            tool_calls: [
              {
                index: 0,
                id: call.id,
                type: "function",
                function: { name: `team_${call.tool}`, arguments: JSON.stringify(call.input) },
              },
            ],
          }
        : { content: DONE };
      return [{ choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }] }];
    },
  },
};

function isA(type: string) {
  return (block: Json) => block.type === type;
}

/** Clients wrap a result in blocks, and some put words of their own around it. */
function parse(result: Json): Json {
  const text: string = Array.isArray(result) ? result.map((block) => block.text).join("") : String(result);
  try {
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    throw new Error(`The model was given: ${text.slice(0, 300)} … ${text.slice(-300)}`);
  }
}

export async function startModel() {
  const seen = { greeting: "", document: "" };
  let calls = 0;

  function next(result: unknown): Call | undefined {
    const id = `call_${++calls}`;
    if (result === undefined) {
      return { id, tool: "greet", input: { name: "team" } };
    }
    const { greeting, content = "", next_offset: offset } = parse(result);
    seen.greeting ||= greeting;
    seen.document += content;
    return greeting || offset
      ? { id, tool: "memories_get", input: { name: "Handbook", offset: offset ?? 0 } }
      : undefined;
  }

  const server = createServer(async (request, response) => {
    const body = await bodyOf(request);
    const path = request.url?.split("?")[0] ?? "";
    const api = Object.entries(APIS).find(([ending]) => path.endsWith(ending))?.[1];
    if (!api) {
      response.writeHead(404).end();
      return;
    }
    // A client also asks for such things as a title, with no tools.
    const call =
      body.includes("memories_get") && JSON.parse(body).tools?.length
        ? next(api.lastResult(JSON.parse(body)))
        : undefined;
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    for (const event of api.events(call)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen };
}
