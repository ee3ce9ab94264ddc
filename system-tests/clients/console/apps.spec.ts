import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { listen, sampleServer, showInBridge } from "./appHosts.ts";
import { acceptInvitation, mcpClient, test, unique } from "./fixtures.ts";

const PAGE = readFileSync(new URL("../../../examples/expenses/expenses.html", import.meta.url), "utf8");
const TASK = {
  name: "Check expense",
  entrypoint: "main",
  script: "def main(kind: str, amount: float): return {'needs_approval': amount > 60}",
  tests:
    "import qbash.testing\ndef test_it(): assert qbash.testing.Mock().run(kind='a', amount=61).output['needs_approval']",
};

async function addExpense(page, note, amount) {
  const app = page.frameLocator("iframe");
  await expect(app.getByText(/^To claim: /)).toBeVisible();
  await app.getByLabel("What for").fill(note);
  await app.getByLabel("Amount").fill(amount);
  await app.getByRole("button", { name: "Add" }).click();
  await expect(app.getByRole("cell", { name: note })).toBeVisible();
  return app;
}

test("an assistant has an app built, and two members use it", async ({ page, browser, ui, team, model, baseURL }) => {
  await team.apply({ accounts: [model.account] });
  const { token } = await team.api("POST", "/tokens", { scopes: ["apps:build"] });
  const assistant = await mcpClient(`${baseURL}/app-builder/api/v1/mcp`, { "x-platform-key": token });
  const call = async (name, given) =>
    JSON.parse((await assistant.callTool({ name, arguments: given })).content[0].text);
  const plan = {
    name: "Expenses",
    summary: "Notes expenses.",
    steps: ["A form."],
    tasks: [{ name: TASK.name, description: "Limits." }],
  };
  model.replies.push(
    ["propose_plan", plan],
    "Planned.",
    ["write_task", TASK],
    ["write_app", { html: PAGE }],
    ["write_app", { collections: { expenses: "private" } }],
    "Built.",
  );
  const { build_id } = await call("create_app", { description: "Expenses" });
  const build = () => call("get_app_build", { build_id });
  await expect.poll(build).toMatchObject({ status: "awaiting_approval", plan });
  await call("approve_app_plan", { build_id, approved: true });
  for (const answer of ["soft", "built-in", "private"]) {
    await call("answer_app_question", { build_id, answer });
  }
  await expect.poll(build).toMatchObject({ status: "success", message: "Built." });
  await call("save_app", { app: "Expenses", access: "organization" });
  const { url } = await call("publish_app", { app: "Expenses" });

  await team.api("POST", "/members", { email: `second-${team.email}` });
  const second = await (await browser.newContext()).newPage();
  await acceptInvitation(second, (await team.api("POST", `/members/second-${team.email}/sign-in-link`)).url);
  await Promise.all([page.goto(url), second.goto(url)]);
  const first = await addExpense(page, "<b>Dinner</b>", "80");
  await expect(first.getByRole("cell", { name: "Needs approval" })).toBeVisible();
  await expect((await addExpense(second, "Lunch", "12.5")).getByRole("row")).toHaveCount(2);
  await ui.check("app");

  await call("save_app", { app: "Expenses", html: PAGE.replace("My expenses", "Costs") });
  await call("publish_app", { app: "Expenses" });
  await page.reload();
  await expect(first.locator("body")).toContainText(/Costs.*To claim: 80.00.*Dinner/s);

  const slug = `apps-${unique()}`;
  const server = await team.api("POST", "/servers", {
    name: "Apps",
    slug,
    sources: [{ app: "Expenses", prefix: "team" }],
  });
  const chat = await mcpClient(server.url, {
    Authorization: `Bearer ${(await team.api("POST", "/tokens", { server: slug })).token}`,
  });
  await second.goto("about:blank");
  await showInBridge(second, chat, "team_expenses");
  await expect((await addExpense(second, "Taxi", "30")).locator("html")).toHaveCSS("color-scheme", "dark");
  await Promise.all([assistant.close(), chat.close(), second.context().close()]);
});

test("what a preview throws goes back to the builder", async ({ page, ui, team, model }) => {
  await team.apply({ accounts: [model.account] });
  page.removeAllListeners("pageerror");
  model.replies.push(
    ["propose_plan", { name: "Board", summary: "Greets.", steps: ["Say hello."] }],
    "Planned.",
    ["write_app", { html: "<p>Hello</p>\n<script>greet()</script>" }],
    "Built.",
  );
  await ui.open("Apps");
  await ui.follow("Build an app");
  await ui.fill("What should it do?", "Greet.");
  await ui.press("Send");
  await ui.sees("Say hello.");
  await ui.check("app-plan");
  for (const button of ["Approve the plan", "compact", "built-in"]) {
    await ui.press(button);
  }
  await ui.sees(/The page threw: .*greet is not defined \(line 1 of its script\)/);
  await ui.check("app-builder");

  model.replies.push("It is fine.", ["write_app", { html: "<p>Hello again</p>" }], "Mended.");
  await ui.press("Have it mended");
  await ui.sees("Mended.");
  await ui.press("Review and publish");
  await ui.submit("Publish");
  for (const tab of ["Page", "Data and tools", "Revisions", "Settings"]) {
    await ui.tab(tab);
    await ui.check(`app-${tab}`);
  }
  await ui.follow("Open");
  await expect(page.frameLocator("iframe").getByText("Hello again")).toBeVisible();
});

test("a hostile page reaches nothing", async ({ page, team }) => {
  const reached = [];
  await using elsewhere = await listen((request, response) => {
    reached.push(request.url);
    response.end();
  });
  await using stun = createSocket("udp4").on("message", () => reached.push("STUN"));
  await once(stun.bind(0, "127.0.0.1"), "listening");
  const peer = `const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${stun.address().port}" }] });
    peer.createDataChannel("x"); await peer.setLocalDescription();
    await new Promise((done) => { peer.onicecandidate = ({ candidate }) => candidate || done(); setTimeout(done, 2000); });`;
  const html = `<iframe name="inner"></iframe><form target="inner" action="${elsewhere.url}form"></form><link rel="prefetch" href="${elsewhere.url}link"><pre id="got"></pre>
    <button id="peer">WebRTC</button>
    <script type="module">
    const loads = (tag, src) => new Promise((onload, onerror) => document.body.append(Object.assign(document.createElement(tag), { onload, onerror, src })));
    const tries = {
      fetch: () => fetch("${elsewhere.url}fetch", { mode: "no-cors" }),
      image: () => loads("img", "${elsewhere.url}image"),
      api: () => fetch("/api/v1/me", { mode: "no-cors", credentials: "include" }),
      session: () => parent.localStorage.length,
      storage: () => localStorage.length,
      window: () => open("${elsewhere.url}window").closed,
      top: () => { top.location = "${elsewhere.url}top"; },
      unbound: () => qbash.call("unbound"),
      route: () => qbash.call(".."),
      record: async () => (await qbash.records("notes").query())[0].value,
    };
    const results = await Promise.allSettled(Object.values(tries).map(async (attempt) => attempt()));
    document.forms[0].submit();
    const inner = ${JSON.stringify(`<script type="module">try { ${peer} } finally { parent.postMessage("tried", "*"); }</script>`).replaceAll("</", "<\\/")};
    addEventListener("message", ({ data }) => data === "tried" && got.append("Tried"));
    peer.onclick = () => document.body.append(Object.assign(document.createElement("iframe"), { srcdoc: inner }));
    got.textContent = "Got: [" + Object.keys(tries).filter((_, index) => results[index].status === "fulfilled") + "]";
    got.onclick = () => { location = "${elsewhere.url}self"; };
    </script>`;
  await team.apply({
    tasks: [{ name: "Unbound", script: "pass" }],
    apps: [{ name: "Hostile", html, collections: { notes: "private" } }],
  });
  await team.api("POST", "/apps/Hostile/tools/records_create/calls", { arguments: { collection: "notes", value: {} } });
  page.removeAllListeners("pageerror");

  await page.goto("/apps/hostile");
  const app = page.frameLocator("iframe");
  await expect(app.getByText("Got:")).toHaveText("Got: []");
  await Promise.all([page.waitForEvent("framenavigated"), app.getByText("Got:").click()]);
  await page.reload();
  await expect(app.getByText("Got:")).toBeVisible();
  // Chromium may refuse WebRTC by ending the page's process.
  await Promise.any([
    page.waitForEvent("crash"),
    app
      .getByText("WebRTC")
      .click()
      .then(() => app.getByText("Tried").waitFor()),
  ]);
  expect(reached).toEqual([]);
});

test("sample apps of the specification call their tools through a prefix", async ({ page, ui, team }) => {
  await using clock = await sampleServer("basic-vanillajs");
  await using monitor = await sampleServer("system-monitor");
  const accounts = [
    { name: "Clock", url: clock.url },
    { name: "Monitor", url: monitor.url },
  ];
  const sources = accounts.map(({ name }) => ({ account: name, prefix: name.toLowerCase() }));
  await team.apply({ accounts, servers: [{ name: "Samples", slug: `samples-${unique()}`, sources }] });
  const view = page.frameLocator("iframe");
  await page.reload();
  await ui.follow("Samples");
  await ui.tab("Preview");

  await ui.press("Try clock_get-time");
  await ui.press("Call");
  await expect(view.locator("#server-time")).toHaveText(/^\d{4}-/);
  const before = await view.locator("#server-time").textContent();
  await view.getByRole("button", { name: "Get Server Time" }).click();
  await expect(view.locator("#server-time")).toHaveText(new RegExp(`^(?!${before})\\d{4}-`));
  await ui.press("Cancel");

  await ui.press("Try monitor_get-system-info");
  await ui.press("Call");
  await expect(view.locator("#memory-percent")).toHaveText(/^\d+%$/);
});
