import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { fakeApi } from "../testing/fakeApi";
import { settled, show } from "../testing/show";
import { Connections } from "./Connections";

async function nameConnection() {
  const none = { results: [] };
  const { sent } = fakeApi({
    "GET /servers": none,
    "GET /endpoints": none,
    "GET /folders": none,
    "GET /graphs": none,
    "GET /apps": none,
    "GET /accounts": none,
    "GET /tasks": { results: [{ name: "Weekly brief", status: "active" }] },
    "POST /servers": { id: "s", name: "B" },
    "POST /tokens": { token: "a-token" },
  });
  const user = await show(<Connections />);
  await user.click(screen.getByText("New connection"));
  await user.type(await screen.findByLabelText(/^Name/), "B");
  return { sent, user };
}

test("neither Enter in the search nor Connect makes a connection with no task", async () => {
  const { sent, user } = await nameConnection();
  await user.type(screen.getByLabelText("Search tools"), "w{Enter}");
  await settled();
  expect(sent("POST /servers")).toEqual([]);

  await user.click(screen.getByText("Connect"));
  await screen.findByText("Choose at least one task.");
  expect(sent("POST /servers")).toEqual([]);
});

test("a connection's token is made when it is asked for, and expires", async () => {
  const { sent, user } = await nameConnection();
  await user.click(await screen.findByText("Weekly brief"));
  await user.click(screen.getByText("Connect"));
  await settled();
  expect(sent("POST /tokens")).toEqual([]);

  await screen.findByText("Create token");
  await user.type(screen.getByLabelText(/^Name/), "L{Enter}");
  await screen.findByText("a-token");
  expect(sent("POST /tokens")).toEqual([
    { server: "s", name: "L", own_access: "none", expires_at: expect.any(String) },
  ]);
});
