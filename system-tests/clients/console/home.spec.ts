import { expect } from "@playwright/test";
import { mcpClient, test } from "./fixtures.ts";

test("a first visit leads to an assistant's first call, by keyboard alone", async ({ page, ui, baseURL }) => {
  async function reach(role, name) {
    const wanted = page.getByRole(role, { name, exact: true }).last();
    await expect(wanted).toBeVisible();
    for (let presses = 0; presses < 40 && !(await wanted.evaluate((it) => it === document.activeElement)); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(wanted).toBeFocused();
  }

  await page.goto("/console/");
  await ui.sees("No call has arrived yet");
  await ui.check("home-first");
  await reach("button", "Create platform key");
  await page.keyboard.press("Enter");
  await expect(ui.dialog.getByRole("textbox", { name: "Name" })).toBeFocused();
  await page.keyboard.type("Laptop\n");
  const key = await ui.region("New token").innerText();

  const assistant = await mcpClient(`${baseURL}/mcp`, { Authorization: `Bearer ${key}` });
  await assistant.callTool({ name: "list_tasks", arguments: {} });
  await assistant.close();
  await ui.sees(/Latest call: list_tasks/);

  await reach("link", "Tasks");
  await page.keyboard.press("Enter");
  await reach("button", "New task");
  await page.keyboard.press("Enter");
  await expect(ui.dialog.getByRole("textbox", { name: "Name" })).toBeFocused();
  await page.keyboard.type("Greet\n");
  await reach("tab", "Code");
  await page.getByRole("textbox", { name: "Script" }).press("Escape");
  await reach("textbox", "name");
  await page.keyboard.type("you");
  await reach("button", "Preview");
  await page.keyboard.press("Enter");
  await ui.sees(/^Success$/);
  await page.reload();
  await ui.sees(/^Success$/);
});
