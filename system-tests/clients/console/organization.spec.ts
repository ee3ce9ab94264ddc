import { expect } from "@playwright/test";
import { acceptInvitation, apiWith, mcpClient, test, unique } from "./fixtures.ts";

test("a developer makes a connection and a key, and reads the reference", async ({ page, ui, team }) => {
  await team.apply({
    tasks: [{ name: "Weekly brief", script: "", triggers: [{ endpoint: { slug: `brief-${unique()}` } }] }],
  });
  await ui.open("Developers");
  await expect(ui.region("API endpoints")).toContainText("/endpoints/brief-");
  await ui.check("developers");
  await ui.press("New connection");
  await ui.fill("Name", `Briefs ${unique()}`);
  await page.getByRole("checkbox", { name: "Weekly brief" }).check();
  await ui.press("Connect");
  await expect(ui.dialog.getByRole("combobox", { name: "Expires" })).toHaveValue("In 90 days");
  await ui.fill("Name", "Laptop");
  await ui.press("Create");
  const token = await ui.region("Your token").innerText();
  await ui.submit("Done");
  const client = await mcpClient(await ui.region("Server address").innerText(), { Authorization: `Bearer ${token}` });
  expect((await client.listTools()).tools[0].name).toBe("weekly-brief");
  await client.close();

  await ui.open("Developers");
  await ui.tab("Platform keys");
  await ui.press("New key");
  await ui.fill("Name", "Reports");
  await page.getByRole("checkbox", { name: "Read through the API" }).check();
  await ui.check("new-key");
  await ui.press("Create");
  const key = await ui.region("Your platform key").innerText();
  expect((await apiWith(key)("GET", "/me")).email).toBe(team.email);
  await ui.submit("Done");
  await expect(page.getByText(key)).toBeHidden();
  await ui.check("keys");

  await ui.tab("API reference");
  await page.getByRole("searchbox").fill("POST /tokens");
  await page.getByRole("button", { name: /Create a server token/ }).click();
  await expect(page.getByRole("table", { name: "Key of the body" })).toContainText("expires_at");
  await ui.check("api-reference");
});

test("an administrator runs the organization, and a member sees only their part", async ({
  page,
  ui,
  team,
  browser,
}) => {
  const email = `member-${unique()}@example.com`;
  await ui.open("Organization");
  await ui.press("New service account");
  await ui.fill("Name", "CI");
  await ui.submit("Create");
  await ui.press("Invite");
  await ui.fill("Email address", email);
  await ui.press("Invite");
  const link = await ui.region("Sign-in link").innerText();
  await ui.submit("Done");
  await ui.check("members");

  await ui.tab("Projects");
  await ui.press("New project");
  await ui.fill("Name", "Billing");
  await ui.submit("Create");
  await ui.choose("Share with", email);
  await ui.save();
  await team.apply({
    tasks: [
      { name: "Shared", project: "Billing", script: "import qbash\nqbash.output('done')" },
      { name: "Private", script: "" },
    ],
  });
  await page.reload();
  await ui.sees("Task: Shared");
  await ui.check("project");

  await using elsewhere = await browser.newContext();
  const member = await elsewhere.newPage();
  await acceptInvitation(member, link);
  await member.getByRole("link", { name: "Tasks" }).first().click();
  await expect(member.getByRole("table").getByRole("link")).toHaveText(["Shared"]);
  await member.getByRole("link", { name: "Shared" }).click();
  await member.getByRole("button", { name: "Run", exact: true }).click();
  await expect(member.getByRole("region", { name: "Output" })).toHaveText("done");
  await expect(member.getByRole("tab")).toHaveCount(0);

  await ui.open("Organization");
  await ui.tab("Allowed connectors");
  await page.getByRole("radio", { name: "Only those chosen here" }).check();
  await page.getByRole("checkbox", { name: "GitHub", exact: true }).check();
  await ui.save();
  await ui.check("allowed-connectors");
  expect(await team.api("GET", "/allowed-connectors")).toEqual({
    catalog: ["github"],
    hosts: [],
    hosting: { packages: ["*"], members: [], groups: [] },
  });
  await ui.tab("Members");
  for (const verb of ["Deactivate", "Reactivate"]) {
    await page.getByRole("row", { name: email }).getByRole("button", { name: verb }).click();
    await ui.submit(verb);
    expect(await team.api("GET", `/members/${email}`)).toMatchObject({ active: verb === "Reactivate" });
  }
  await page.getByRole("row", { name: email }).getByRole("button", { name: "Remove" }).click();
  await ui.submit("Remove");
  await member.getByRole("link", { name: "Memory" }).click();
  await expect(member.getByRole("alert")).toContainText("You are signed out.");
  await ui.tab("Audit trail");
  await expect(page.getByRole("row", { name: email }).first()).toContainText("Deleted");
  await ui.check("audit");
  const [exported] = await Promise.all([page.waitForEvent("download"), ui.press("Export")]);
  const [newest] = (await Array.fromAsync(await exported.createReadStream())).join("").split("\n");
  expect(JSON.parse(newest)).toEqual((await team.api("GET", "/audit")).results[0]);

  await ui.tab("Settings");
  await ui.check("organization-settings");
  await ui.press("New organization");
  const second = `Second ${unique()}`;
  await ui.fill("Name", second);
  await ui.press("Create");

  await page.getByRole("button", { name: second }).click();
  await page.getByRole("menuitem", { name: /^Team / }).click();
  await expect(page.getByRole("banner")).toContainText("Team ");
  await ui.press("Your account");
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("button", { name: "Sign in" })).toBeVisible();
});
