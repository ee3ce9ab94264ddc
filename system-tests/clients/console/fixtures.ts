// Each test has an organization of its own at QBASH_URL, founded with QBASH_TOKEN, and is signed in as an administrator.
import { randomUUID } from "node:crypto";
import { AxeBuilder } from "@axe-core/playwright";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { test as base, expect } from "@playwright/test";
import { model, upstream } from "./mocks.ts";

export const PASSWORD = "a long enough password";

export const unique = () => randomUUID().slice(0, 8);

export function apiWith(key) {
  return async (method, path, body?) => {
    const response = await fetch(`${process.env.QBASH_URL}/api/v1${path}`, {
      method,
      headers: { "x-platform-key": key },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
    return text && JSON.parse(text);
  };
}

export async function acceptInvitation(page, link) {
  await page.goto(link);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.locator("button.primary").click();
  await page.getByRole("navigation").getByRole("link", { name: "MCP Servers" }).click();
  await expect(page.getByRole("heading", { name: "MCP Servers" })).toBeVisible();
}

export async function mcpClient(url, headers) {
  const client = new Client({ name: "qbash-tests", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return client;
}

async function expectAccessible(page, name) {
  // Left to itself, the builder sends all of axe to the page again, twice for each check.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? ";" : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    .setLegacyMode()
    .exclude("iframe")
    .options({ resultTypes: ["violations"], iframes: false })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect
    .soft(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.any[0]?.message ?? ""}`),
      ),
      name,
    )
    .toEqual([]);
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  team: async ({}, use) => {
    const { token } = await apiWith(process.env.QBASH_TOKEN)("POST", "/organizations", { name: `Team ${unique()}` });
    const api = apiWith(token);
    const email = `dev-${unique()}@example.com`;
    await api("POST", "/members", { email, role: "administrator" });
    const { url } = await api("POST", `/members/${email}/sign-in-link`);
    await use({ api, email, invitation: url, apply: (manifest) => api("POST", "/manifest/apply", manifest) });
  },

  page: async ({ page, team, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) =>
        /Content Security Policy/.test(message.text()) &&
        message.location().url.includes("/assets/") &&
        faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        request.frame() === page.mainFrame() &&
        !new RegExp(`^(blob:)?${baseURL}/`).test(request.url()) &&
        faults.push(request.url()),
    );
    await acceptInvitation(page, team.invitation);
    await use(page);
    expect(faults).toEqual([]);
  },

  /** The steps that people take, by what they see. */
  ui: async ({ page }, use) => {
    const dialog = page.getByRole("dialog");
    const top = async () => ((await dialog.count()) > 0 ? dialog : page);
    const ui = {
      dialog,
      open: (area) => page.getByRole("navigation").getByRole("link", { name: area }).click(),
      follow: (name) => page.getByRole("main").getByRole("link", { name }).first().click(),
      tab: async (name) => {
        await page.getByRole("tab", { name, exact: true }).click();
        await expect(page.getByRole("tab", { name, exact: true, selected: true })).toBeVisible();
      },
      press: async (name) => (await top()).getByRole("button", { name, exact: true }).click(),
      fill: async (name, text) => (await top()).getByRole("textbox", { name }).first().fill(text),
      region: (name) => page.getByRole("region", { name, exact: true }).first(),
      sees: (text) => expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible(),
      choose: async (name, option) => {
        // The input of a list of choices is under its frame, so it is opened by keyboard.
        await (await top()).getByRole("combobox", { name, exact: true }).first().press("ArrowDown");
        await page.getByRole("option", { name: option, exact: true }).click();
      },
      /** Presses a dialog's button, and waits for the dialog to close. */
      submit: async (name) => {
        await dialog.getByRole("button", { name, exact: true }).click();
        await expect(dialog).toBeHidden();
      },
      save: async () => {
        await ui.region("Saving").getByRole("button", { name: /^Save/ }).click();
        await expect(page.getByText("You have unsaved changes.")).toBeHidden();
      },
      /** Checks a screen with axe, and on a phone's width. With SCREENSHOTS, it does both themes and keeps pictures there. */
      check: async (name) => {
        await expect(page.locator("[aria-label=Loading], [data-loading]").filter({ visible: true })).toHaveCount(0);
        for (const close of await page.locator(".mantine-Notification-closeButton").elementHandles()) {
          await close.dispatchEvent("click");
        }
        await expect(page.locator(".mantine-Notification-root")).toHaveCount(0);
        await page.mouse.move(0, 0);
        const folder = process.env.SCREENSHOTS;
        for (const colorScheme of folder ? ["dark", "light"] : [undefined]) {
          await page.emulateMedia({ colorScheme });
          await expectAccessible(page, name);
          await (folder && page.screenshot({ path: `${folder}/${name}-${colorScheme}.png` }));
        }
        const wide = page.viewportSize();
        await page.setViewportSize({ width: 390, height: 860 });
        await expect
          .poll(() => page.evaluate(() => document.documentElement.scrollWidth), `${name} on a phone`)
          .toBe(390);
        await (folder && page.screenshot({ path: `${folder}/${name}-narrow.png` }));
        await page.setViewportSize(wide);
      },
    };
    await use(ui);
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  tracker: async ({}, use) => {
    await using server = await upstream();
    await use(server);
  },

  // biome-ignore lint/correctness/noEmptyPattern: as above
  model: async ({}, use) => {
    await using server = await model();
    await use(server);
  },
});
