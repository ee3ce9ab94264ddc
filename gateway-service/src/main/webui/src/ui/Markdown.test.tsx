import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { fakeApi } from "../testing/fakeApi";
import { show } from "../testing/show";
import { Markdown } from "./Markdown";

test("a relative link looks for its document in the folder, and is text anywhere else", async () => {
  fakeApi({});
  await show(
    <>
      <Markdown folder="f" text="[One](../ops/on%20call.md#rota) [Two](https://example.com/a)" />
      <Markdown text="[Three](setup.md)" />
    </>,
  );

  expect(screen.getAllByRole("link").map((link) => link.getAttribute("href"))).toEqual([
    "/memory/f?search=on+call",
    "https://example.com/a",
  ]);
});
