import { expect } from "@playwright/test";
import { mcpClient, PASSWORD, test, unique } from "./fixtures.ts";

test("a new person goes from signing in to a call in the log", async ({ page, ui, team, tracker }) => {
  await page.context().clearCookies();
  await page.goto("/");
  await page.getByLabel("Email").fill(team.email);
  await page.getByLabel("Password").fill(PASSWORD);
  await ui.press("Sign in");
  await ui.open("MCP Servers");
  await ui.sees("No servers yet");
  await ui.check("servers-empty");

  await ui.open("Memory");
  await ui.press("New folder");
  await ui.fill("Name", "Research");
  await ui.submit("Create");
  await ui.open("Tasks");
  await ui.press("New task");
  await ui.fill("Name", "Greet customer");
  await ui.submit("Create");
  await ui.press("Activate");
  await ui.sees(/^Active$/);

  await ui.open("MCP Servers");
  await ui.follow("New server");
  await ui.fill("Name", "Support tools");
  await expect(page.getByLabel("URL slug")).toHaveValue("support-tools");
  const slug = `support-${unique()}`;
  await ui.fill("URL slug", slug);
  await ui.check("new-server-name");
  await page.getByLabel("URL slug").press("Enter");
  await page.getByRole("checkbox", { name: "Greet customer" }).check();
  await page.getByRole("checkbox", { name: "Research" }).check();
  await ui.press("Add credential");
  await ui.dialog.getByRole("button", { name: /^MCP server/ }).click();
  await ui.fill("Connection name", "Tracker");
  await ui.fill("Server URL", tracker.url);
  await ui.press("Next");
  await ui.submit("Save tools");
  await expect(page.getByRole("checkbox", { name: "Tracker" })).toBeChecked();
  await ui.check("new-server-tools");

  await ui.press("Review");
  const account = page.getByRole("group", { name: "Tracker" });
  await account.getByRole("button", { name: /^Tracker/ }).click();
  await account.getByRole("checkbox", { name: "Write" }).uncheck();
  await account.getByLabel("Prefix").fill("tracker");
  await account.getByRole("button", { name: "Edit find_issue" }).click();
  await account.getByLabel("Tool name").fill("find");
  await expect(account.getByRole("switch", { name: "tracker_find", exact: true })).toBeChecked();
  await ui.fill("Instructions", "Search the folder first.");
  await ui.check("new-server-review");
  await ui.press("Create server");

  await ui.press("Create token");
  await ui.fill("Name", "Laptop");
  await ui.submit("Create");
  await ui.tab("Cursor");
  await ui.check("server-connect");
  await ui.press("Copy: mcp.json");
  const { url, headers } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText())).mcpServers[slug];

  const client = await mcpClient(url, headers);
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["greet_customer", "memories_create", "tracker_find"]));
  expect(names.join()).not.toContain("close_issue");
  expect(client.getInstructions()).toBe("Search the folder first.");
  expect((await client.callTool({ name: "greet_customer", arguments: { name: "world" } })).content[0].text).toBe(
    "Hello, world",
  );
  await client.callTool({ name: "tracker_find", arguments: { words: "late" } });
  await client.callTool({ name: "memories_get", arguments: { name: "Missing" } });

  await ui.tab("Logs");
  await expect(page.getByRole("table", { name: "Calls" }).getByRole("row")).toHaveCount(4);
  await expect(ui.region("Errors")).toContainText("1 error");
  await ui.check("server-logs");
  await ui.choose("Status", "Success");
  await expect(page.getByRole("row", { name: "memories_get" })).toBeHidden();
  await page.getByRole("row", { name: "greet_customer" }).getByRole("button", { name: "Details" }).click();
  await expect(ui.dialog).toContainText(`Caller${team.email}AuthenticationServer token`);
  await ui.dialog.getByRole("link", { name: "View run" }).click();
  await expect(ui.region("Output")).toHaveText("Hello, world");
  await expect(ui.dialog).toBeHidden();

  await page.goto(`/console/servers/${slug}?tab=connect`);
  await ui.press("Revoke");
  await ui.submit("Revoke");
  await expect(client.listTools()).rejects.toThrow();
});

test("an editor tries, changes, shares and deletes a server, and loses no edit", async ({
  page,
  ui,
  team,
  tracker,
}) => {
  const slug = `support-${unique()}`;
  await team.api("POST", "/members", { email: "support@example.com" });
  await team.apply({
    accounts: [{ name: "Tracker", url: tracker.url }],
    servers: [{ name: "Support tools", slug, sources: [{ account: "Tracker" }] }],
  });
  tracker.tools.push({ name: "delete_project", inputSchema: { type: "object" } });
  await team.api("POST", "/accounts/Tracker/refresh");
  await page.reload();
  await ui.check("servers");

  await ui.follow("Support tools");
  await ui.sees("held back: delete_project (Tracker)");
  await ui.check("server-package");
  await ui.press("Add tools");
  const reader = page.getByRole("checkbox", { name: "File Reader" });
  await reader.check();
  await expect(page.getByRole("button", { name: "Serve them" })).toBeDisabled();
  await reader.uncheck();
  await ui.fill("Instructions", "Begun before the tools were served.");
  await ui.press("Serve them");
  await expect(page.getByText("held back")).toBeHidden();
  await ui.save();
  await reader.check();
  await ui.save();
  await ui.tab("Preview");
  await ui.sees("delete_project");
  await ui.sees("read_file");
  await ui.check("server-preview");
  await ui.press("Try find_issue");
  await ui.fill("words", "late");
  await ui.press("Call");
  await expect(ui.region("Result")).toHaveText("Invoices are late");
  await ui.check("server-try");
  await page.keyboard.press("Escape");
  await ui.submit("Cancel");
  await page.getByText("JSON", { exact: true }).click();
  await expect(ui.region("Tool definitions")).toContainText('"readOnlyHint": true');

  await ui.tab("Access");
  await ui.choose("Share with", "support@example.com");
  await ui.choose("Permission of support@example.com", "Can connect and edit");
  await ui.check("server-access");
  await ui.tab("Settings");
  await ui.fill("URL slug", "Not a slug");
  await ui.open("Tasks");
  await ui.submit("Stay");
  await ui.press("Save");
  await expect(ui.region("Saving").getByRole("alert")).toContainText("Slug: is not written like these");
  await ui.check("server-settings");
  await ui.fill("URL slug", `${slug}-2`);
  await team.api("PATCH", `/servers/${slug}`, { instructions: "Written meanwhile." });
  await ui.press("Save");
  await ui.sees("Someone has changed this since you began.");
  await ui.save();
  expect(await team.api("GET", `/servers/${slug}-2`)).toMatchObject({
    instructions: "Written meanwhile.",
    shares: [{ member: "support@example.com", permission: "edit" }],
  });

  await ui.press("Delete");
  await ui.submit("Delete");
  await ui.sees("No servers yet");
  await ui.follow("Official");
  await ui.check("official-connect");
  await ui.tab("Tools");
  await ui.sees("build_task");
  await ui.tab("Signed-in apps");
  await ui.sees("Follow the steps on Connect");
});

test("a source that an editor widens takes their access, and a held-back tool stays out", async ({
  page,
  ui,
  team,
  tracker,
}) => {
  const slug = `support-${unique()}`;
  await team.apply({
    folders: [{ name: "Research" }],
    accounts: [{ name: "Tracker", url: tracker.url }],
    servers: [
      { name: "Support tools", slug, sources: [{ folder: "Research", tools: "read" }, { account: "Tracker" }] },
    ],
  });
  tracker.tools.push({ name: "delete_project", inputSchema: { type: "object" } });
  await team.api("POST", "/accounts/Tracker/refresh");
  await page.goto(`/console/servers/${slug}`);
  await page.getByRole("button", { name: /^Research/ }).click();
  await page.getByRole("checkbox", { name: "Write" }).check();
  await page.getByRole("button", { name: /^Tracker/ }).click();
  await ui.sees(/^Held back$/);
  await page.getByRole("switch", { name: "find_issue" }).uncheck();
  await ui.save();

  const [folder, account] = (await team.api("GET", `/servers/${slug}`)).serving;
  expect(folder.added_by).toBe(team.email);
  expect(account.added_by).not.toBe(team.email);
  expect(account.tools.map(({ name }) => name)).toEqual(["close_issue"]);
});
