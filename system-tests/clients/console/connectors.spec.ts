import { expect } from "@playwright/test";
import { test, unique } from "./fixtures.ts";

test.use({ colorScheme: "dark" });

async function authorize(page, ui) {
  const opened = page.context().waitForEvent("page");
  await ui.press("Connect to authorize");
  const popup = await opened;
  await popup.getByRole("button", { name: "Connect" }).click();
  await expect(popup.getByRole("heading", { name: "Tracker is connected" })).toBeVisible();
  await popup.close();
}

test("an account is authorized in a pop-up, and its held call is approved in the inbox", async ({
  page,
  ui,
  team,
  tracker,
}) => {
  await ui.open("Connectors");
  await ui.check("connectors-empty");
  await ui.tab("Catalog");
  await ui.check("catalog");
  await page.getByRole("button", { name: /^MCP server/ }).click();
  await ui.sees("Connect it only if you trust it");
  await ui.fill("Connection name", "Tracker");
  await ui.fill("Server URL", `${tracker.origin}/guarded`);
  await ui.dialog.getByRole("button", { name: /^Advanced settings/ }).click();
  await ui.choose("OAuth", "A person signs in");
  await expect(ui.region("Redirect URL")).toContainText("/connect/callback");
  await ui.check("connection-form");
  await ui.press("Next");
  await ui.sees("Waiting for authorization");
  await ui.check("connection-authorize");
  await authorize(page, ui);
  await page.getByLabel("Supervision of close_issue").selectOption("Always ask");
  await ui.check("connection-tools");
  await ui.submit("Save tools");
  await ui.check("account");

  const slug = `support-${unique()}`;
  await team.apply({
    tasks: [{ name: "Fail", script: "1 / 0", owner: team.email }],
    servers: [{ name: "Support tools", slug, sources: [{ account: "Tracker" }] }],
  });
  await team.api("POST", `/servers/${slug}/tools/close_issue/calls`, {
    arguments: { id: JSON.rawJSON("12345678901234567891") },
  });
  await team.api("POST", "/tasks/Fail/runs");
  await ui.open("Inbox");
  await expect(ui.region("Arguments")).toContainText("12345678901234567891");
  await ui.sees("Run failed");
  await ui.check("inbox");
  expect(tracker.calls).toEqual([]);
  await ui.press("Approve");
  await expect.poll(() => tracker.calls).toEqual([expect.stringContaining("12345678901234567891")]);
  await ui.press("Mark all as read");
  await ui.sees("Nothing new");

  await ui.open("Connectors");
  await ui.follow("Tracker");
  await ui.tab("Connection");
  await ui.check("account-connection");
  await ui.tab("Access");
  await expect(ui.region("Used by")).toContainText(slug);
  await ui.press("Disconnect");
  await ui.submit("Disconnect");
  await ui.sees("Disconnected");
  await ui.press("Connect");
  // Disconnecting has revoked its sign-in.
  await ui.sees("Waiting for authorization");
  await authorize(page, ui);
  await ui.sees(/^Connected$/);

  tracker.state.revoked = true;
  await team.api("POST", `/servers/${slug}/tools/find_issue/calls`, { arguments: { words: "late" } });
  await ui.open("Home");
  await ui.sees("needs reconnecting");
  await ui.check("home-attention");
  await ui.follow("Tracker");
  await ui.press("Connect");
  await authorize(page, ui);
  await ui.sees(/^Connected$/);
  await ui.open("Home");
  await ui.sees("Nothing waits for you");
  await ui.open("Inbox");
  await ui.tab("All approvals");
  await ui.sees(/^Sent$/);
  await ui.press("Open");
  await expect(ui.dialog).toContainText("12345678901234567891");
});

test("no card in the inbox moves when calls are held or decided", async ({ page, ui, team, tracker }) => {
  const slug = `support-${unique()}`;
  await team.apply({
    accounts: [{ name: "Tracker", url: tracker.url, supervision: "ask" }],
    servers: [{ name: "Support tools", slug, sources: [{ account: "Tracker" }] }],
  });
  const hold = (id) => team.api("POST", `/servers/${slug}/tools/close_issue/calls`, { arguments: { id } });
  const card = (id) => page.getByRole("region", { name: "close_issue on Tracker" }).filter({ hasText: `"id": ${id}` });
  await hold(101);
  await hold(102);
  await ui.open("Inbox");
  const approve = card(101).getByRole("button", { name: "Approve" });
  await expect(approve).toBeEnabled();
  await approve.hover();
  const place = await approve.boundingBox();

  const [above] = (await team.api("GET", "/approvals")).results;
  await team.api("POST", `/approvals/${above.id}/deny`, {});
  await hold(103);
  await expect(card(102)).toContainText("Denied");
  await ui.sees("Show 1 new call");
  expect(await approve.boundingBox()).toEqual(place);

  await page.mouse.dblclick(place.x + place.width / 2, place.y + place.height / 2, { delay: 100 });
  await expect.poll(() => tracker.calls).toEqual([expect.stringContaining('"id":101')]);
  await ui.check("inbox-decided");
  await ui.press("Show 1 new call");
  await expect(card(103).getByRole("button", { name: "Approve" })).toBeEnabled();
});

test("accounts come from the catalog, an OpenAPI file and a config file", async ({
  page,
  ui,
  team,
  tracker,
  model,
}) => {
  await page.goto("/console/connectors?tab=secrets");
  await ui.press("New secret");
  await ui.fill("Name", "PETS_KEY");
  await ui.fill("Value", "a-planted-secret");
  await ui.submit("Save");
  await ui.check("secrets");

  await ui.press("New connection");
  await ui.dialog.getByRole("button", { name: /^HTTP API/ }).click();
  await ui.fill("Connection name", "Pets");
  await ui.fill("Base URL", tracker.origin);
  const description = {
    openapi: "3.0.3",
    info: { title: "Pets", version: "1" },
    paths: { "/pets": { get: { operationId: "listPets", responses: { 200: { description: "Pets" } } } } },
  };
  await ui.dialog.locator("input[type=file]").setInputFiles({
    name: "pets.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(description)),
  });
  await ui.sees("Only these tags");
  await ui.dialog.getByRole("button", { name: /^Advanced settings/ }).click();
  await ui.press("Add header");
  await ui.fill("Name of header 1", "X-Key");
  await ui.fill("Value of header 1", "$secret.PETS_KEY");
  await ui.press("Next");
  await ui.sees("list_pets");
  await ui.submit("Save tools");
  expect((await team.api("GET", "/secrets/PETS_KEY")).used_by).toMatchObject([{ name: "Pets" }]);

  await ui.open("Connectors");
  await ui.press("New connection");
  await ui.dialog.getByRole("button", { name: /^llama\.cpp/ }).click();
  await ui.dialog.getByRole("textbox", { name: /URL|address/i }).fill(model.account.url);
  await ui.check("connection-catalog");
  await ui.submit("Next");

  await ui.open("Connectors");
  await ui.press("New connection");
  await ui.dialog.getByRole("button", { name: /^Config file/ }).click();
  await ui.fill(
    "Or paste it",
    JSON.stringify({ mcpServers: { issues: { url: tracker.url }, local: { command: "a-program" } } }),
  );
  await ui.press("Import");
  await expect(ui.dialog).toContainText(/1 account imported.*local/);
  await ui.submit("Done");
  await expect(page.getByRole("row", { name: "Connected" })).toHaveCount(3);
  await ui.check("connectors");
});
