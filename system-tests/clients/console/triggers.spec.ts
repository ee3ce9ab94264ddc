import { createHmac } from "node:crypto";
import { expect } from "@playwright/test";
import { test, unique } from "./fixtures.ts";

test("each kind of trigger is made in its form, and a webhook checks its signature", async ({ page, ui, team }) => {
  const secret = "a secret that only the sender and qbash know";
  await team.api("POST", "/secrets", { name: "HOOK", value: secret });
  await team.apply({ folders: [{ name: "Notes" }], tasks: [{ name: "React", script: "pass" }] });
  const [slug, topic] = [`react-${unique()}`, `test.${unique()}`];
  const add = async (kind) => {
    await ui.press("Add trigger");
    await page.getByRole("menuitem", { name: kind }).click();
  };

  await page.goto("/console/tasks/React?tab=triggers");
  await add("Webhook");
  await ui.choose("Signature", "GitHub");
  await ui.choose("Signing secret", "$secret.HOOK");
  await add("Schedule");
  await ui.fill("Schedule", "0 3 29 2 *");
  await add("REST endpoint");
  await ui.fill("URL slug", slug);
  await add("Document change");
  await ui.choose("Folder", "Notes");
  await add("Kafka topic");
  await ui.fill("Topic", topic);
  await ui.press("Save");
  await expect(ui.region("Saving")).toContainText(`the topic '${topic}' is not open to this organization`);
  await ui.press("Remove kafka");
  await ui.save();

  expect((await team.api("GET", "/tasks/React")).triggers).toMatchObject([
    { webhook: { signature: "github" } },
    { schedule: "0 3 29 2 *" },
    { endpoint: { slug } },
    { memory: { folder: "Notes" } },
  ]);
  const address = await ui.region("Address of webhook").innerText();
  const send = (key) =>
    fetch(address, {
      method: "POST",
      body: "{}",
      headers: {
        "Content-Type": "application/json",
        "X-Hub-Signature-256": `sha256=${createHmac("sha256", key).update("{}").digest("hex")}`,
      },
    });
  expect([(await send("another secret")).status, (await send(secret)).status]).toEqual([401, 202]);
  await ui.tab("Runs");
  await expect(page.getByRole("row", { name: /Success.*Webhook/ })).toBeVisible();
});
