import { screen, within } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import type { Task } from "../api/types";
import { fakeApi } from "../testing/fakeApi";
import { settled, show } from "../testing/show";
import { TaskPage } from "./TaskPage";

const SAVE = "PATCH /tasks/t";

afterEach(() => vi.unstubAllEnvs());

async function open(tab: string, keys: Partial<Task>, routes: Parameters<typeof fakeApi>[0] = {}) {
  const task = { id: "t", name: "Report", kind: "script", status: "active", permission: "full", ...keys };
  const { sent, requests } = fakeApi({ "GET /tasks/t": task, [SAVE]: task, ...routes });
  const user = await show(<TaskPage />, { route: "/tasks/:id", at: `/tasks/t?tab=${tab}` });
  await screen.findByText("Report");
  await settled();
  async function press(text: string, scope: HTMLElement = document.body) {
    await user.click(within(scope).getByText(text, { selector: "button *" }));
    await settled();
  }
  async function fill(label: string, text: string, scope: HTMLElement = document.body) {
    await user.clear(within(scope).getByLabelText(label, { selector: "input, textarea" }));
    await user.paste(text);
  }
  return { sent, requests, user, press, fill };
}

test("a host keeps its reads when other hosts change", async () => {
  const github = { host: "api.github.com", reads: ["POST /graphql"] };
  const { sent, user, press, fill } = await open("bindings", { uses: { hosts: [github, "example.org"] } });
  await fill("Hosts", "*.example.com");
  await user.keyboard("{Enter}");
  await press("Requests that only read");
  await fill("Reads at example.org", "POST /search");
  await user.keyboard("{Enter}");
  await press("Save");
  expect(sent(SAVE)).toEqual([
    { uses: { hosts: [github, { host: "example.org", reads: ["POST /search"] }, "*.example.com"] } },
  ]);
});

test("a variable is saved with only the keys that apply, and never over another", async () => {
  const secret = { value: "$secret.KEY", hosts: ["example.org"], headers: ["X-Team"] };
  const { sent, user, press, fill } = await open("environment", { env: { A: secret, B: secret, C: secret } });
  await user.click(within(screen.getByLabelText("Variable 2")).getByLabelText("Reveal the secret to the script"));
  const third = screen.getByLabelText("Variable 3");
  await fill("Value", "plain", third);
  await fill("Name", "A", third);
  await press("Save");
  expect(sent(SAVE)).toEqual([]);

  await fill("Name", "D", third);
  await press("Save");
  expect(sent(SAVE)).toEqual([{ env: { A: secret, B: { value: "$secret.KEY", reveal: true }, D: "plain" } }]);
});

test("packages are updated by saving none", async () => {
  const { sent, press } = await open("environment", { packages: ["httpx==0.27.0"] });
  expect(screen.getByLabelText("Pinned versions").textContent).toBe("httpx==0.27.0");
  await press("Update to the newest");
  expect(sent(SAVE)).toEqual([{ packages: [] }]);
});

test("modules are added, renamed and removed, and none replaces another", async () => {
  const { sent, user, press, fill } = await open("code", { modules: { "a.py": "A = 1", "b.py": "B = 2" } });
  await user.click(screen.getByText("a.py"));
  await press("Rename module");
  await fill("Path *", "b.py");
  await press("Rename");
  screen.getByText("There is already a file named b.py.");
  await fill("Path *", "lib/a.py");
  await press("Rename");
  await user.click(screen.getByText("b.py"));
  await press("Remove module");
  await press("Remove");
  await press("Add module");
  await fill("Path *", "daily.sql");
  await press("Add");
  await fill("Entry point", "main");
  await press("Save");
  expect(sent(SAVE)).toEqual([{ modules: { "lib/a.py": "A = 1", "daily.sql": "" }, entrypoint: "main" }]);
});

test("a declared input overrides only the parameter that has its whole name", async () => {
  const day = { name: "day", type: "date", from_signature: true } as const;
  const { sent, user, press } = await open("inputs", { inputs: [day, { ...day, name: "days", type: "integer" }] });
  expect(screen.queryByLabelText("Name *")).toBeNull();
  await press("Add input");
  await user.type(screen.getByLabelText("Name *"), "days");
  await press("Save");
  expect(sent(SAVE)).toEqual([{ inputs: [day, { name: "days" }] }]);
});

test("a time is sent with the browser's offset, and the run shows its traceback and files", async () => {
  vi.stubEnv("TZ", "America/St_Johns");
  const inputs: Task["inputs"] = [
    { name: "at", type: "datetime" },
    { name: "day", type: "date" },
    { name: "limit", type: "integer" },
  ];
  const run = {
    execution_id: "r",
    status: "error",
    finished_at: "2027-01-01T00:00:00Z",
    error: { message: "KeyError", traceback: 'File "task.py", line 3' },
    files: [{ file_id: "f", name: "chart.png", size: 5 }],
  };
  const { sent, user, press, fill } = await open("code", { inputs }, { "POST /tasks/t/runs": run, "GET /runs/r": run });
  await user.type(screen.getByLabelText("at"), "2027-07-01T09:30");
  await user.type(screen.getByLabelText("day"), "2027-01-31");
  await fill("limit", "7");
  await press("Run");
  expect(sent("POST /tasks/t/runs")).toEqual([
    { inputs: { at: "2027-07-01T09:30:00-02:30", day: "2027-01-31", limit: 7 } },
  ]);
  expect((await screen.findByLabelText("Traceback")).textContent).toBe('File "task.py", line 3');
  expect(screen.getByText("chart.png").getAttribute("href")).toBe("/files/f");
});

test("the state is replaced and cleared", async () => {
  const { sent, press, fill } = await open(
    "state",
    {},
    { "GET /tasks/t/state": { cursor: 1 }, "PUT /tasks/t/state": {} },
  );
  await press("Edit");
  await fill("State", '{"cursor": 2}');
  await press("Replace");
  await press("Clear");
  await press("Clear", screen.getByRole("dialog"));
  expect(sent("PUT /tasks/t/state")).toEqual([{ cursor: 2 }, {}]);
});

test("an active task's draft is edited, and only what a revision holds goes into it", async () => {
  const keys = { version: 4, entrypoint: "old", draft_revision: 2, draft: { entrypoint: null } };
  const { sent, requests, press, fill, user } = await open("code", keys);
  expect(screen.getByLabelText<HTMLInputElement>("Entry point").value).toBe("");
  expect(screen.queryByText("Run", { selector: "button *" })).toBeNull();
  await fill("Entry point", "main");
  await user.click(screen.getByText("Settings"));
  await fill("Description", "Daily");
  await press("Save");
  expect(sent(SAVE)).toEqual([{ entrypoint: "main" }, { description: "Daily" }]);
  expect(requests.filter(({ route }) => route === SAVE).map(({ query }) => query.draft)).toEqual(["true", undefined]);
});
