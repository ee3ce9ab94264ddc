import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Server } from "../api/types";
import { useResourceDraft } from "../resource/parts";
import { fakeApi } from "../testing/fakeApi";
import { settled, show } from "../testing/show";
import { SaveBar } from "../ui/SaveBar";
import { PackageTab } from "./PackageTab";

const sources: Server["sources"] = [
  { account: "Tracker", tools: ["find"], overrides: { find: { name: "search" } } },
  { folder: "Research", tools: "read" },
  { account: "Tracker", tools: ["close"], prefix: "careful" },
];
const server = { id: "s", permission: "full", sources } as Server;

function Package() {
  const draft = useResourceDraft("server", server);
  return (
    <>
      <PackageTab server={server} draft={draft} />
      <SaveBar draft={draft} />
    </>
  );
}

test("sources that are unticked and ticked again come back in order, with their tools and names", async () => {
  const { requests } = fakeApi({
    "GET /tasks": { results: [] },
    "GET /graphs": { results: [] },
    "GET /apps": { results: [] },
    "GET /folders": { results: [{ id: "f", name: "Research" }] },
    "GET /accounts": { results: [{ id: "a", name: "Tracker", state: "connected" }] },
    "PATCH /servers/s": server,
  });
  const user = await show(<Package />);
  for (const name of ["Add tools", "Tracker", "Research", "Done adding", "Add tools", "Tracker", "Research"]) {
    await user.click(await screen.findByText(name));
  }
  expect(screen.queryByText("You have unsaved changes.")).toBeNull();

  await user.click(screen.getByText("File Reader"));
  await user.click(screen.getByText("Save"));
  await settled();
  const saves = requests.filter(({ route, query }) => route === "PATCH /servers/s" && !query.dry_run);
  expect(saves.map(({ body }) => body)).toEqual([{ sources: [...sources, { general: "files" }] }]);
});
