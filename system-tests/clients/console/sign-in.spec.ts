import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { apiWith, PASSWORD, test } from "./fixtures.ts";

/** What an authenticator app shows for a key. */
function authenticatorCode(key: string) {
  const bits = [...key].map((letter) =>
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0"),
  );
  const secret = Buffer.from(
    bits
      .join("")
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  );
  const step = Buffer.alloc(8);
  step.writeBigUInt64BE(BigInt(Math.floor(Date.now() / 30_000)));
  const hash = createHmac("sha1", secret).update(step).digest();
  return String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1_000_000).padStart(6, "0");
}

test("another port of the host gets the cookie, which opens nothing", async ({ page, browser, baseURL }) => {
  let received = "";
  const neighbour = createServer((request, response) => {
    received ||= request.headers.cookie ?? "";
    response.end();
  }).listen(0, "127.0.0.1");
  await once(neighbour, "listening");
  const tab = await page.context().newPage();
  await tab.goto(`http://${new URL(baseURL).hostname}:${neighbour.address().port}/`);
  neighbour.close().closeAllConnections();
  const [, value] = /qbash_session=([^;]+)/.exec(received);

  const elsewhere = await browser.newContext({ baseURL });
  await elsewhere.addCookies([{ name: "qbash_session", value, url: baseURL }]);
  const replay = await elsewhere.newPage();
  for (const path of ["/account", "/console/"]) {
    await replay.goto(path, { waitUntil: "commit" });
    await expect(replay.getByRole("heading", { name: "Sign in" })).toBeVisible();
  }
  await elsewhere.close();

  await page.goto("/account");
  await expect(page.getByRole("heading", { name: "Your account" })).toBeVisible();
});

test("a double click and a reload make one key, and revoking it ends what it made", async ({ page, ui, team }) => {
  const names = async () =>
    (await team.api("GET", "/tokens")).results.filter(({ owner }) => owner === team.email).map(({ name }) => name);
  await page.goto("/account");
  await page.getByRole("button", { name: "Create a key" }).dblclick();
  const key = await page.locator("code").innerText();
  await page.reload();
  await ui.sees("From the account page");
  expect(await names()).toEqual(["From the account page"]);

  const { token } = await apiWith(key)("POST", "/tokens", { name: "Deploys" });
  await apiWith(token)("POST", "/tokens", { name: "Nightly" });
  await apiWith(key)("POST", "/tokens", { name: "Laptop" });
  const revoke = (name) => page.getByRole("row", { name }).getByRole("button", { name: "Revoke" }).click();
  await page.goto("/console/developers?tab=platform-keys");
  await revoke("From the account page");
  await expect(ui.dialog).toContainText("Deploys, Nightly, Laptop");
  await ui.dialog.getByRole("checkbox").check();
  await ui.submit("Revoke");
  expect(await names()).toEqual(["Deploys", "Nightly", "Laptop"]);
  await expect(page.getByRole("row", { name: "From the account page" })).toHaveCount(0);
  await revoke("Deploys");
  await ui.submit("Revoke");
  expect(await names()).toEqual(["Laptop"]);
});

test("signing out and in again returns to the page that was asked for", async ({ page, ui, team }) => {
  await ui.press("Your account");
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

  await page.goto("/account", { waitUntil: "commit" });
  await page.getByLabel("Email").fill(team.email);
  await page.getByLabel("Password").fill(PASSWORD);
  await ui.press("Sign in");
  await expect(page.getByRole("heading", { name: "Your account" })).toBeVisible();
});

test("a required second factor is set up at the next sign-in, and asked for after that", async ({ page, ui, team }) => {
  async function givePassword() {
    await page.context().clearCookies();
    await page.goto("/account", { waitUntil: "commit" });
    await page.getByLabel("Email").fill(team.email);
    await page.getByLabel("Password").fill(PASSWORD);
    await ui.press("Sign in");
  }
  await ui.open("Organization");
  await ui.tab("Settings");
  await page.getByRole("switch", { name: "Require a second factor" }).check();
  await ui.save();

  await givePassword();
  await ui.sees("Set up a second factor");
  await ui.check("second-factor");
  await page.getByLabel("The code").fill(authenticatorCode(await page.locator("code").innerText()));
  await page.getByLabel("Your password").fill(PASSWORD);
  await ui.press("Turn on");
  await ui.sees("Save your recovery codes");
  const recoveryCode = await page.locator("code").first().innerText();

  await givePassword();
  await page.getByLabel("The code").fill(recoveryCode);
  await ui.press("Sign in");
  await ui.sees("Recovery codes left: 9");
  const { results } = await team.api("GET", "/audit?kind=member&limit=1");
  expect(results[0].details).toEqual({ second_factor: true });

  await page.goto("/console/organization?tab=settings");
  await ui.press("New organization");
  await ui.fill("Name", "With the same app");
  await ui.press("Create");
  await expect(page.getByRole("button", { name: "With the same app" })).toBeVisible();
});
