// The page's side of the MCP Apps protocol, and the calls that it gives the page.

class CallError extends Error {}

const waiting = new Map();
let lastId = 0;
let settings;
let connected;

// A sandboxed frame cannot know its host's origin.
const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

const request = (method, params) =>
  new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    send({ id: lastId, method, params });
  });

function useTheme(context) {
  if (context?.theme) {
    document.documentElement.style.colorScheme = context.theme;
  }
}

function receive({ id, method, params, result, error }) {
  if (!method) {
    const asked = waiting.get(id);
    waiting.delete(id);
    return error ? asked?.reject(new CallError(error.message)) : asked?.resolve(result);
  }
  if (method === "ui/notifications/host-context-changed") {
    useTheme(params);
  } else if (id !== undefined) {
    const known = method === "ping" || method === "ui/resource-teardown";
    send(known ? { id, result: {} } : { id, error: { code: -32601, message: "This app has no such method." } });
  }
}

async function report(text) {
  await connected;
  send({ method: "notifications/message", params: { level: "error", logger: "page", data: text } });
}

function connect(given) {
  settings = given;
  addEventListener("message", ({ source, data }) => source === parent && data?.jsonrpc && receive(data));
  addEventListener(
    "error",
    ({ target, message = `A ${target.localName} did not load.`, lineno }) =>
      report(lineno ? `${message} (line ${lineno} of its script)` : message),
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => report(String(reason)));
  connected = request("ui/initialize", {
    protocolVersion: "2026-01-26",
    appInfo: { name: "qbash app", version: "1" },
    appCapabilities: {},
  }).then(({ hostContext }) => {
    useTheme(hostContext);
    send({ method: "ui/notifications/initialized" });
    new ResizeObserver(() =>
      send({ method: "ui/notifications/size-changed", params: { height: document.documentElement.offsetHeight } }),
    ).observe(document.documentElement);
  });
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** These are the page's own mistakes, which the builder is to hear of even if the page catches them. */
const MISTAKE = /no tool named|arguments for .* are not valid|has no collection/i;

async function callOnce(name, given) {
  await connected;
  // What is undefined is left out, as it would be in JSON.
  const own = { name, arguments: JSON.parse(JSON.stringify(given)) };
  const result = await request(
    "tools/call",
    settings.callTool ? { name: settings.callTool, arguments: own } : own,
  ).catch(({ message }) => ({ isError: true, content: [{ type: "text", text: message }] }));
  const texts = (result.content ?? []).filter(({ type }) => type === "text").map(({ text }) => text);
  if (result.isError) {
    if (MISTAKE.test(texts[0])) {
      report(`The call of ${name} failed: ${texts[0]}`);
    }
    throw new CallError(texts.join("\n"));
  }
  return { texts, values: texts.map(parse), structured: result.structuredContent };
}

/** It waits for a slow run or an approval, and reads a long output to its end. */
async function call(name, given = {}) {
  let result = await callOnce(name, given);
  while (result.values[0]?.execution_id && result.values[0].poll_interval_seconds) {
    const { execution_id, poll_interval_seconds } = result.values[0];
    await new Promise((resolve) => setTimeout(resolve, poll_interval_seconds * 1000));
    result = await callOnce("check_task_status", { execution_id });
  }
  let whole = result.texts[0];
  while (result.values[1]?.output_offset) {
    const { execution_id, output_offset } = result.values[1];
    result = await callOnce("check_task_status", { execution_id, output_offset });
    whole += result.texts[0];
  }
  // An agent's answer is followed by the id of its conversation.
  const isList = result.values.length > 1 && !result.values[1]?.conversation_id;
  return result.structured ?? (isList ? result.values : parse(whole));
}

const records = (collection) => ({
  /** Without a limit, it gives them all. */
  async query(wanted = {}) {
    const found = [];
    for (let offset = wanted.offset ?? 0; offset !== undefined; ) {
      const page = await call("records_query", { ...wanted, collection, offset, limit: wanted.limit ?? 200 });
      found.push(...page.results);
      offset = wanted.limit ? undefined : page.next_offset;
    }
    return found;
  },
  create: (value) => call("records_create", { collection, value }),
  update: ({ id, version }, value) => call("records_update", { collection, id, version, value }),
  remove: ({ id, version }) => call("records_delete", { collection, id, version }),
});

window.qbash = { call, records };
