import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Task } from "../api/types";
import { useResourceDraft } from "../resource/parts";
import { fakeApi, refusal } from "../testing/fakeApi";
import { settled, show } from "../testing/show";
import { Inputs } from "./Inputs";
import { Launcher } from "./Workbench";

const RUNS = "POST /tasks/t/runs";
const PREVIEWS = "POST /tasks/t/previews";

const taskWith = (inputs: Task["inputs"]) => ({ id: "t", status: "active", permission: "full", inputs }) as Task;
const stored = (name: string) => ({ file_id: `id of ${name}`, name });

async function showFileInput(answers: Record<string, () => unknown>) {
  const { sent } = fakeApi({
    "POST /files": ({ query: { name = "" } }) => answers[name]?.() ?? stored(name),
    [RUNS]: { execution_id: "run" },
  });
  const user = await show(<Launcher task={taskWith([{ name: "report", type: "file" }])} />);
  return {
    sent,
    user,
    choose: (name: string) =>
      user.upload(document.querySelector("input[type=file]") as HTMLElement, new File(["text"], name)),
    run: () => user.click(screen.getByRole("button", { name: "Run" })),
  };
}

test("nothing runs while the chosen file uploads", async () => {
  const upload = Promise.withResolvers();
  const { sent, choose, run } = await showFileInput({ "new.csv": () => upload.promise });
  await choose("old.csv");
  await settled();
  await choose("new.csv");
  await screen.findByText("new.csv");
  await run();
  await screen.findByText(/^report: The file was still uploading/);
  expect(sent(RUNS)).toEqual([]);

  upload.resolve(stored("new.csv"));
  await settled();
  await run();
  await settled();
  expect(sent(RUNS)).toEqual([{ inputs: { report: stored("new.csv") } }]);
});

test("nothing runs after an upload has failed, until the file is removed", async () => {
  const { sent, user, choose, run } = await showFileInput({ "big.csv": () => refusal(413, "It is too large.") });
  await choose("old.csv");
  await settled();
  await choose("big.csv");
  await screen.findByText("It is too large.");
  await run();
  await settled();
  expect(sent(RUNS)).toEqual([]);

  await user.click(screen.getByLabelText("Remove the file"));
  await settled();
  await run();
  await settled();
  expect(sent(RUNS)).toEqual([{ inputs: {} }]);
});

test("a slow upload does not replace the file that was chosen after it", async () => {
  const upload = Promise.withResolvers();
  const { sent, choose, run } = await showFileInput({ "slow.csv": () => upload.promise });
  await choose("slow.csv");
  await choose("quick.csv");
  await expect.poll(() => sent("POST /files")).toHaveLength(2);
  upload.resolve(stored("slow.csv"));
  await settled();
  await run();
  await settled();
  expect(sent(RUNS)).toEqual([{ inputs: { report: stored("quick.csv") } }]);
});

async function showEditor(inputs: Task["inputs"]) {
  const task = taskWith(inputs);
  function Editor() {
    const draft = useResourceDraft("task", task);
    return (
      <>
        <Inputs task={task} editing={draft} />
        <Launcher task={task} draft={draft} />
      </>
    );
  }
  const { sent } = fakeApi({ "PATCH /tasks/t": task, [PREVIEWS]: { execution_id: "run" } });
  const user = await show(<Editor />);
  async function saveAndPreview() {
    await user.click(screen.getByRole("button", { name: "Save and preview" }));
    await settled();
  }
  return { sent, user, saveAndPreview };
}

test("a list's numbers stay numbers when its default is edited, and when it is tried", async () => {
  const { sent, user, saveAndPreview } = await showEditor([{ name: "sizes", type: "list", default: [1, 2] }]);
  await user.clear(screen.getByLabelText("Default"));
  await user.paste('[1, 2, 3, "4"]');
  await user.click(screen.getByLabelText("sizes"));
  await user.paste("[5]");
  await saveAndPreview();
  expect(sent("PATCH /tasks/t")).toEqual([{ inputs: [{ name: "sizes", type: "list", default: [1, 2, 3, "4"] }] }]);
  expect(sent(PREVIEWS)).toEqual([{ inputs: { sizes: [5] } }]);
});

test("a list of text is edited as tags, and digits in it stay text", async () => {
  const { sent, user, saveAndPreview } = await showEditor([{ name: "codes", type: "list", default: ["007"] }]);
  await user.type(screen.getByLabelText("Default", { selector: "input" }), "42{Enter}");
  await saveAndPreview();
  expect(sent("PATCH /tasks/t")).toMatchObject([{ inputs: [{ default: ["007", "42"] }] }]);
});

test("text that an input's new type does not show is not sent", async () => {
  const { sent, user, saveAndPreview } = await showEditor([{ name: "codes" }]);
  await user.type(screen.getByLabelText("codes"), "old");
  await user.click(screen.getByLabelText("Type", { selector: "input" }));
  await user.click(screen.getByText("List"));
  await saveAndPreview();
  expect(sent(PREVIEWS)).toEqual([{ inputs: {} }]);
});
