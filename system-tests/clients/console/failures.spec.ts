import { expect } from "@playwright/test";
import { PASSWORD, test } from "./fixtures.ts";

test("an agent gets over a provider's outage, and its run names a refusal", async ({ page, ui, team, model }) => {
  await team.apply({
    accounts: [model.account],
    tasks: [{ name: "Advise", model: "Local model", agent: { instructions: "Advise." } }],
  });
  const run = async () => {
    const { execution_id } = await team.api("POST", "/tasks/Advise/runs", { inputs: { message: "What now?" } });
    await page.goto(`/console/runs/${execution_id}`);
  };

  model.replies.push(429, 503, "Wait.");
  await run();
  await expect(ui.region("Output")).toContainText("Wait.");

  model.replies.push(400);
  await run();
  await expect(ui.region("Result")).toContainText("The provider has had enough.");
  await ui.press("Go to the failed step");
  await expect(
    ui
      .region("Steps")
      .getByText(/^Error$/)
      .last(),
  ).toBeInViewport();

  await ui.open("Runs");
  await ui.choose("Status", "Error");
  await expect(page.getByRole("table").getByRole("link")).toHaveCount(1);
  await page.getByRole("table").getByRole("link").click();
  await expect(ui.region("Result")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("combobox", { name: "Status" })).toHaveValue("Error");
  await ui.check("runs");
  await ui.choose("Started by", team.email);
  await ui.sees("No runs");
  await page.goto("/console/runs?until=2020-01-01T00:00:00Z");
  await ui.sees("No runs");
});

test("an edit outlasts the end of its session", async ({ page, ui, team }) => {
  await team.apply({ folders: [{ name: "Notes" }] });
  await page.goto("/console/memory/Notes?tab=settings");
  await ui.fill("Description", "Typed before the session ended.");
  const other = await page.context().newPage();
  await other.goto("/account", { waitUntil: "commit" });
  await other.getByRole("button", { name: "Sign out", exact: true }).click();
  await expect(other.getByRole("heading", { name: "Sign in" })).toBeVisible();

  await ui.press("Save");
  await expect(ui.region("Saving")).toContainText("You are signed out");
  await other.getByLabel("Email").fill(team.email);
  await other.getByLabel("Password").fill(PASSWORD);
  await other.getByRole("button", { name: "Sign in" }).click();
  await expect(other.getByRole("navigation")).toBeVisible();
  await ui.save();

  expect((await team.api("GET", "/folders/Notes")).description).toBe("Typed before the session ended.");
});
