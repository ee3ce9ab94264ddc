import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

test.use({ colorScheme: "dark" });

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("documents are written, imported, found and restored", async ({ page, ui, team }) => {
  await ui.open("Memory");
  await ui.check("folders-empty");
  await ui.press("New folder");
  await ui.fill("Name", "Handbook");
  await ui.dialog.getByRole("switch", { name: "Searchable by AI" }).check();
  await ui.submit("Create");

  await ui.follow("New document");
  await ui.fill("Name", "Travel");
  await ui.fill(
    "Content",
    "# Travel\n\nA manager approves each **flight**.\n\n| Class | Limit |\n|---|---|\n| Economy | 900 |",
  );
  await ui.check("document-edit");
  await ui.save();
  await expect(page.getByRole("cell", { name: "Economy" })).toBeVisible();
  await ui.check("document");
  await ui.tab("Edit");
  await ui.fill("Metadata", "null");
  await ui.sees("This is not a JSON object.");
  await ui.fill("Metadata", "{}");
  await ui.fill("Content", "Nobody travels.");
  await ui.save();
  await ui.tab("History");
  await ui.check("document-history");
  await ui.press("Restore");
  await ui.submit("Restore");
  await ui.sees("Version 3");
  await ui.tab("Read");
  await ui.sees("A manager approves each");

  await ui.follow("Handbook");
  await ui.tab("Import");
  await page
    .getByLabel("Files to import")
    .setInputFiles([
      file("Pets.md", "Dogs and cats are welcome in the office."),
      file("Café.md", "---\nteam: ops\n---\nLunch is at noon."),
      file("broken.pdf", "%PDF-1.4 nothing"),
    ]);
  await ui.sees("2 created, 1 failed");
  await ui.sees(/^broken\.pdf: /);
  await ui.check("folder-import");
  await expect(page.getByRole("table", { name: "Imports" })).toContainText("import.zip");

  await ui.tab("Documents");
  await ui.sees("Café");
  await ui.sees("Searchable by AI");
  await ui.check("folder");
  await page.getByRole("searchbox").fill("lunch");
  await expect(page.getByRole("table", { name: "Results" }).getByRole("link")).toHaveText(["Café"]);
  await page.getByText("Meaning", { exact: true }).click();
  await page.getByRole("searchbox").fill("can I bring my puppy");
  await expect(page.getByRole("table", { name: "Results" }).getByRole("link").first()).toHaveText("Pets");
  await ui.check("folder-search");

  await ui.tab("Settings");
  await page.getByRole("switch", { name: "Enable External MCP Servers" }).click();
  await expect(ui.region("Server address")).toContainText("/mcp/memory/handbook");
  await ui.check("folder-settings");

  await ui.tab("Documents");
  await ui.follow("Pets");
  await ui.press("Delete");
  await ui.submit("Delete");
  await ui.sees("2 documents");
  expect((await team.api("GET", "/folders/Handbook/documents")).results.map(({ name }) => name)).toEqual([
    "Café",
    "Travel",
  ]);
});
