import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

test("a guardrail is tried and attached, and the agent is talked to", async ({ page, ui, team, model, tracker }) => {
  const plan = [
    { name: "Look", instructions: "Find it.", tools: ["remember"] },
    { name: "Report", instructions: "Write it down.", tools: ["write_file"], approval: true },
  ];
  await team.apply({
    accounts: [model.account, { name: "Tracker", url: tracker.url }],
    tasks: [
      {
        name: "Triage",
        model: "Local model",
        agent: { instructions: "Help.", memory: true, plan },
        uses: { accounts: ["Tracker"] },
      },
    ],
  });
  await ui.open("Guardrails");
  await ui.press("New guardrail");
  await ui.fill("Name", "Private");
  await ui.submit("Create");
  await ui.fill("Sample", "Write to me@example.com");
  await ui.press("Try");
  await expect(ui.region("What goes on")).toHaveText("Write to [email]");
  await ui.check("guardrail");

  await ui.open("Tasks");
  await ui.follow("Triage");
  await ui.tab("Settings");
  await ui.choose("Attached guardrails", "Private");
  await ui.save();
  await ui.tab("Instructions");
  await expect(ui.region("At a glance")).toContainText(/Tracker.*Private.*2 steps/);

  model.replies.push(
    ["remember", { note: "Is in billing." }],
    "Found.",
    ["write_file", { name: "report.csv", text: "a,b" }],
    "Here is **the report**.",
  );
  await ui.tab("Chat");
  await ui.fill("Message", "I am me@example.com");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "list.txt", mimeType: "text/plain", buffer: Buffer.from("a") });
  await ui.press("Send");
  const log = page.getByRole("log");
  await expect(log).toContainText(/I am \[email\]list.txt.*Done.*Look.*Awaiting approval.*Report/);
  await ui.press("Approve");
  await expect(log.locator("strong")).toHaveText("the report");
  await page.reload();
  await expect(log.getByRole("link", { name: "report.csv" })).toBeVisible();
  await ui.check("chat");

  await ui.tab("Notes");
  await ui.sees("Is in billing.");
  await ui.press("Delete");
  await ui.sees("No notes");
});
