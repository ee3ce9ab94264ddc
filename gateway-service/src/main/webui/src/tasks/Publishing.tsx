import { Button, Text } from "@mantine/core";
import { api, client } from "../api/client";
import { ApiError } from "../api/error";
import { useAction } from "../api/hooks";
import type { Task } from "../api/types";
import { Diff } from "../ui/Diff";
import { closeDialog, confirm, DialogForm, openDialog } from "../ui/dialogs";
import { Output } from "../ui/display";
import type { Draft } from "../ui/draft";
import { Section } from "../ui/Page";
import { Loaded } from "../ui/states";

interface Props {
  task: Task;
  draft: Draft<Task>;
}

/** Resolves to the refusal if the tests fail. `revision` is the one that the person has reviewed. */
async function publish(task: Task, revision?: number, skip_tests?: boolean): Promise<ApiError | undefined> {
  try {
    const query = { expected_revision: revision, skip_tests };
    await client.POST("/tasks/{task}/publish", { params: { path: { task: task.id }, query } });
    return undefined;
  } catch (failure) {
    if (failure instanceof ApiError && failure.code === "tests_failed") {
      return failure;
    }
    throw failure;
  }
}

function offerOverride(task: Task, revision: number | undefined, failure: ApiError) {
  confirm(
    "Its tests fail",
    <Output label="What failed" value={failure.faults.map((fault) => fault.detail).join("\n")} />,
    "Publish anyway",
    () => publish(task, revision, true),
  );
}

export function ActivateButton({ task, draft }: Props) {
  const activate = useAction(async () => {
    const failure = (!draft.dirty || (await draft.save())) && (await publish(task));
    if (failure) {
      offerOverride(task, undefined, failure);
    }
  });
  return (
    <Button loading={activate.isPending} onClick={() => activate.mutate()}>
      {draft.dirty ? "Save and activate" : "Activate"}
    </Button>
  );
}

export function DraftNotice({ task, draft, revision }: Props & { revision: number }) {
  const discard = () =>
    confirm("Discard the draft?", `It stays in the history, as revision ${revision}.`, "Discard", () =>
      client.DELETE("/tasks/{task}/draft", { params: { path: { task: task.id } } }),
    );
  const review = () => openDialog(`Publish revision ${revision}?`, <Review task={task} revision={revision} />, "xl");
  return (
    <Section
      title="Draft"
      description={`You are editing revision ${revision}. Callers get revision ${task.revision} until you publish it.`}
      actions={
        <>
          <Button variant="default" disabled={draft.dirty} onClick={discard}>
            Discard the draft
          </Button>
          <Button disabled={draft.dirty} onClick={review}>
            Review and publish
          </Button>
        </>
      }
    />
  );
}

function Review({ task, revision }: { task: Task; revision: number }) {
  return (
    <DialogForm
      verb="Publish"
      submit={() => publish(task, revision)}
      onDone={(failure) => (failure ? offerOverride(task, revision, failure) : closeDialog())}
    >
      <RevisionDiff task={task} number={revision} />
      {Boolean(task.draft?.tests) && <Text c="dimmed">Its tests run first.</Text>}
    </DialogForm>
  );
}

export function RevisionDiff({ task, number }: { task: Task; number: number }) {
  const params = { path: { task: task.id, number } };
  return (
    <Loaded query={api.useQuery("get", "/tasks/{task}/revisions/{number}/diff", { params })}>
      {({ diff }) => <Diff text={diff} />}
    </Loaded>
  );
}
