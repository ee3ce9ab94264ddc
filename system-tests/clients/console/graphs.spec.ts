import { createServer } from "node:http";
import { expect } from "@playwright/test";
import { mcpClient, test, unique } from "./fixtures.ts";

test("a site is synced, and a fact that an assistant finds there is accepted", async ({ page, ui, team }) => {
  await using site = createServer((request, response) => {
    response.writeHead(request.url === "/" ? 200 : 404, { "Content-Type": "text/plain" }).end("Acme supplies Bolt.");
  });
  await new Promise((listening) => site.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${site.address().port}/`;
  await team.apply({ folders: [{ name: "Wiki" }] });

  await ui.open("Memory");
  await ui.follow("Wiki");
  await ui.tab("Sources");
  await ui.press("Add source");
  await ui.fill("Name", "site");
  await ui.fill("Address", url);
  await ui.check("source-new");
  await ui.submit("Add");
  await ui.press("Sync now");
  await ui.sees("1 created");
  await ui.check("sources");

  await ui.open("Graphs");
  await ui.press("New graph");
  await ui.fill("Name", "Trade");
  await ui.submit("Create");
  await page.getByRole("combobox", { name: "Types" }).fill("Company");
  await page.keyboard.press("Enter");
  await ui.press("Add relation");
  await ui.choose("From", "Company");
  await ui.fill("Relation", "supplies");
  await ui.choose("To", "Company");
  await ui.check("graph-schema");
  await ui.tab("Settings");
  await ui.choose("Folders", "Wiki");
  await ui.save();

  const slug = `trade-${unique()}`;
  const sources = [{ folder: "Wiki" }, { graph: "Trade", tools: "all" }];
  const server = await team.api("POST", "/servers", { name: "Trade", slug, sources });
  const { token } = await team.api("POST", "/tokens", { server: slug });
  const assistant = await mcpClient(server.url, { Authorization: `Bearer ${token}` });
  const call = async (name, given) =>
    JSON.parse((await assistant.callTool({ name, arguments: given })).content[0].text);
  const [{ memory_id, excerpt }] = (await call("memories_search", { query: "acme" })).results;
  const [from, to] = ["Acme", "Bolt"].map((name) => ({ type: "Company", name }));
  await call("graph_propose", { facts: [{ from, relation: "supplies", to, source: { memory_id, passage: excerpt } }] });

  await ui.tab("Review");
  await ui.sees("Acme supplies Bolt.");
  await ui.check("graph-review");
  await ui.press("Accept");
  await ui.sees("No proposed facts");
  expect((await call("graph_query", {})).results).toMatchObject([{ source: { document: "site/index.html", url } }]);
  await assistant.close();

  await ui.tab("Explore");
  await ui.choose("Entity", "Company: Acme");
  await page.getByRole("figure", { name: "Around Acme" }).getByRole("button", { name: "Bolt" }).click();
  await expect(page.getByRole("figure", { name: "Around Bolt" })).toBeVisible();
  await ui.check("graph-explore");
  await ui.follow("site/index.html");
  await expect(page.getByRole("link", { name: url })).toBeVisible();
});
