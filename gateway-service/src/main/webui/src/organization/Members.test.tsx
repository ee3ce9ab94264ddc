import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { fakeApi } from "../testing/fakeApi";
import { show } from "../testing/show";
import { Members } from "./Members";

test("a removal's warnings are shown", async () => {
  fakeApi({
    "GET /me": { id: "me", name: "dev", role: "administrator" },
    "GET /members": { results: [{ id: "m", name: "other", role: "member", active: true }] },
    "GET /members/m/dependents": { owns: [], lends: [] },
    "DELETE /members/m": { warnings: [{ pointer: "", detail: "The server Support has lost a source." }] },
  });
  const user = await show(<Members />);

  await user.click(await screen.findByText("Remove"));
  await user.click(await within(await screen.findByRole("dialog")).findByText("Remove"));

  expect(await screen.findByText("The server Support has lost a source.")).toBeDefined();
});
