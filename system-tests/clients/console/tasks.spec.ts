import { expect } from "@playwright/test";
import { test, unique } from "./fixtures.ts";

const SCRIPT = `import qbash

service = qbash.inputs["service"]
with qbash.step("Look it up"):
    found = qbash.memories.search(service)
qbash.log(f"{len(found)} runbooks mention {service}")
qbash.memories.store(f"Report on {service}", "Checked.")
qbash.output({"count": len(found), "report": qbash.files.write("report.txt", "All well")})
`;

test("a task is written, tried, triggered and restored", async ({ page, ui, team }) => {
  await team.apply({ folders: [{ name: "Runbooks" }] });
  await ui.open("Tasks");
  await ui.check("tasks-empty");
  await ui.press("New task");
  await ui.fill("Name", "Check runbooks");
  await ui.fill("Description", "Count the runbooks that mention a service, and file a report.");
  await ui.check("new-task");
  await ui.submit("Create");
  await ui.press("Test");
  await ui.sees("Passed");

  const editor = page.getByRole("textbox", { name: "Script" });
  await editor.fill("");
  await editor.pressSequentially("qbash.memories.vec");
  await expect(page.getByRole("option", { name: "vector_search" })).toBeVisible();
  await editor.fill(SCRIPT);
  await ui.tab("Inputs");
  await ui.fill("Name", "service");
  await ui.check("task-inputs");
  await ui.tab("Bindings");
  await ui.choose("Add folder", "Runbooks");
  await ui.check("task-bindings");
  await ui.tab("Code");
  await ui.fill("service", "billing");
  await ui.press("Save and preview");
  await expect(ui.region("Blocked writes")).toContainText("Report on billing");
  expect((await team.api("GET", "/folders/Runbooks/documents")).results).toEqual([]);
  await ui.check("task-code");

  await ui.tab("Triggers");
  await ui.press("Add trigger");
  await page.getByRole("menuitem", { name: "Schedule" }).click();
  await ui.fill("Schedule", "0 9 29 2 *");
  await ui.fill("Fixed inputs", '{"service": ');
  await ui.press("Save");
  await expect(page.getByLabel("Fixed inputs")).toBeFocused();
  await ui.fill("Fixed inputs", '{"service": "billing"}');
  await ui.press("Save and activate");
  // Its tests are still those of the first script.
  await expect(ui.dialog).toContainText("Its tests fail");
  await ui.submit("Publish anyway");
  await ui.sees(/Next run: 29 Feb/);
  await ui.check("task-triggers");

  await ui.tab("Sharing");
  await ui.press("Publish");
  await ui.fill("URL slug", `check-${unique()}`);
  await ui.save();
  await ui.check("task-sharing");
  const answer = await fetch(await ui.region("Address of endpoint").innerText(), {
    method: "POST",
    body: '{"service": "search"}',
  });
  expect(answer.ok).toBe(true);

  await ui.tab("Runs");
  await ui.sees("Success");
  await ui.check("task-runs");
  await page.getByRole("table").getByRole("link").click();
  await expect(ui.region("Log")).toContainText("0 runbooks mention search");
  await page
    .getByRole("button", { name: /memories_search|search/ })
    .first()
    .click();
  await ui.check("run");
  const download = page.waitForEvent("download");
  await ui.press("Download");
  expect((await download).suggestedFilename()).toBe("report.txt");

  await ui.follow("Check runbooks");
  await ui.tab("Settings");
  await ui.check("task-settings");
  await ui.tab("Revisions");
  await page.getByRole("button", { name: /^Revision 2/ }).click();
  await expect(page.locator("[data-change='+']").filter({ hasText: "Look it up" })).toBeVisible();
  await ui.check("task-revisions");
  await page.getByRole("button", { name: /^Revision 1/ }).click();
  await team.api("PATCH", "/tasks/Check runbooks", { triggers: [] });
  await ui.press("Restore");
  await ui.submit("Restore");
  await ui.tab("Code");
  await expect(editor).toContainText("Hello");

  await editor.fill(`${(await team.api("GET", "/tasks/Check runbooks")).script}# Reviewed\n`);
  await ui.save();
  expect((await team.api("GET", "/tasks/Check runbooks")).script).not.toContain("Reviewed");
  await ui.press("Review and publish");
  await expect(ui.dialog.locator("[data-change='+']")).toContainText("# Reviewed");
  await ui.check("task-publish");
  await ui.submit("Publish");
  expect((await team.api("GET", "/tasks/Check runbooks")).script).toContain("Reviewed");

  await page.goto("/console/organization?tab=usage");
  await expect(page.getByRole("table", { name: "Usage" })).toContainText("Check runbooks");
  await ui.check("usage");
});

test("a run's lines come as it goes, and it can be stopped", async ({ page, ui, team }) => {
  await team.apply({ tasks: [{ name: "Wait", script: "import time\nprint('begun')\ntime.sleep(600)" }] });
  await ui.open("Tasks");
  await ui.sees("Wait");
  await ui.check("tasks");
  await ui.follow("Wait");
  await ui.press("Run");
  await ui.follow("Open the run");
  await expect(page.getByRole("heading", { name: "Run of Wait" })).toBeVisible();
  await expect(ui.region("Log")).toContainText("begun");
  await ui.press("Stop");
  await ui.submit("Stop");
  await ui.sees("Stopped");
  await ui.open("Runs");
  await ui.check("runs");
});

test("a number reaches the script as it was typed, or not at all", async ({ page, ui, team }) => {
  await team.apply({
    tasks: [
      {
        name: "Echo",
        inputs: [{ name: "amount", type: "number" }],
        script: "import qbash\nqbash.output(repr(qbash.inputs['amount']))",
      },
    ],
  });
  await page.goto("/console/tasks/Echo");
  const amount = page.getByRole("textbox", { name: "amount" });
  for (const typed of ["-0.05", "12345678901234567891"]) {
    await amount.clear();
    await amount.pressSequentially(typed);
    await ui.press("Preview");
    await expect(ui.region("Output")).toHaveText(typed);
  }
  await amount.fill("1,000");
  await ui.sees("This is not a number");
});

test("the builder asks, and then its task opens beside the conversation", async ({ page, ui, team, model }) => {
  await page.goto("/console/tasks/build");
  await ui.sees("The builder needs a model");
  await team.apply({ accounts: [model.account] });
  model.replies.push(
    ["ask_caller", { question: "Should it count words or characters?", options: ["Words", "Characters"] }],
    [
      "write_task",
      {
        name: "Count words",
        description: "Count the words of a text.",
        inputs: [{ name: "text", required: true }],
        script: 'import qbash\n\nqbash.output(len(qbash.inputs["text"].split()))\n',
        tests:
          'import qbash.testing\n\n\ndef test_it():\n    assert qbash.testing.Mock().run(text="a b").output == 2\n',
      },
    ],
    "It counts the words of a text.",
  );
  await page.reload();
  await ui.fill("What should it do?", "Measure a text.");
  await ui.press("Send");
  await ui.sees("Should it count words or characters?");
  await ui.check("build");
  await ui.press("Words");
  await expect(page.getByRole("textbox", { name: "Script" })).toContainText("split()");
  await expect(page.getByRole("log")).toContainText(/Measure a text.*Words.*It counts the words of a text/);
  await ui.check("task-builder");
});

test("an agent asks, waits for permission, and its tool's view is shown in a sandbox", async ({
  page,
  ui,
  team,
  model,
  tracker,
}) => {
  await team.apply({ accounts: [model.account, { name: "Tracker", url: tracker.url }] });
  model.replies.push(
    ["ask_caller", { question: "Which product?" }],
    ["find_issue", { words: "late" }],
    ["close_issue", { id: 7 }],
    "I closed **Invoices are late**.",
  );
  await ui.open("Tasks");
  await ui.press("New task");
  await ui.fill("Name", "Triage");
  await ui.dialog.getByRole("radio", { name: "Agent" }).check();
  await ui.choose("Model", "Local model");
  await ui.submit("Create");
  await ui.press("Add variable");
  await ui.fill("Name of variable 1", "TEAM");
  await ui.fill("Value of variable 1", "billing");
  await ui.tab("Bindings");
  await ui.choose("Add account", "Tracker");
  await page.getByRole("button", { name: /^Tracker/ }).click();
  await page.getByRole("checkbox", { name: "find_issue asks first" }).uncheck();
  await ui.press("Save and activate");
  await ui.tab("Instructions");
  await ui.check("agent");
  await ui.fill("message", "Close the issue about late invoices.");
  await ui.press("Run");
  await ui.follow("Open the run");
  await expect(page.getByRole("heading", { name: "Run of Triage" })).toBeVisible();

  await ui.sees("Awaiting answer");
  await ui.open("Inbox");
  await ui.follow("Triage");
  await ui.fill("Your answer", "Billing");
  await ui.press("Answer");
  await expect(ui.region("Arguments")).toContainText('"id": 7');
  expect(tracker.calls).toHaveLength(1);
  await ui.press("Approve");
  await expect(page.getByRole("log").locator("strong")).toHaveText("Invoices are late");
  await expect(page.frameLocator("iframe").locator("body")).toContainText(
    /Found: Invoices are late\s*rejected rejected/,
    { useInnerText: true },
  );
  await ui.check("agent-run");

  await page.goto("/console/connectors?tab=variables");
  await expect(page.getByRole("row", { name: "TEAM billing Triage" })).toBeVisible();
  await page.goto("/console/organization?tab=models");
  await expect(page.getByRole("table", { name: "Usage" })).toContainText("400");
  await ui.check("models");
});
