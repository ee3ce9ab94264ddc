// Plays the person in Chromium: opens an authorization address, signs in, reads the consent page and allows.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const installed = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);

export async function consent(address: string): Promise<void> {
  const { QBASH_EMAIL: email = "", QBASH_PASSWORD: password = "", QBASH_PROVIDER: provider } = process.env;
  const browser = await chromium.launch({
    executablePath: installed,
    // Chromium must reach nothing but the servers of this test.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1", "--no-proxy-server"],
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    await page.goto(address);
    if (provider) {
      await page.getByRole("link", { name: `Continue with ${provider}` }).click();
    }
    await page.locator("[name=email], [name=username]").fill(email);
    await page.locator("[name=password]").fill(password);
    await page.getByRole("button", { name: /^sign in$/i }).click();

    const allow = page.getByRole("button", { name: "Allow" });
    await allow.waitFor();
    console.log(`consent: ${(await page.locator("main").innerText()).replace(/\s+/g, " ")}`);
    await allow.click();
    await page.waitForURL((url) => url.searchParams.has("code"));
  } finally {
    await browser.close();
  }
}

if (import.meta.main) {
  await consent(process.argv[2]);
}
