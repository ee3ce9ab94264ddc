import { expect, test } from "vitest";
import { ApiError } from "./error";
import { pollUntil } from "./hooks";

test("polling goes on through an outage, and ends with the thing or a refusal", () => {
  const interval = (data: string | undefined, status?: number) =>
    pollUntil((state) => state === "done", 700)({ state: { data, error: status && new ApiError(status, {}) } });

  expect([interval("running"), interval("running", 503), interval(undefined, 502)]).toEqual([700, 3000, 3000]);
  expect([interval("done"), interval("running", 404)]).toEqual([false, false]);
});
