import { Button, Checkbox, FileInput, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { client, data } from "../api/client";
import { saveAs } from "../api/files";
import type { Task } from "../api/types";
import * as bind from "../ui/bind";
import { closeDialog, DialogForm, openDialog } from "../ui/dialogs";
import { References } from "../ui/display";
import { useFields } from "../ui/editing";
import { Section } from "../ui/Page";
import { Caution, Warnings } from "../ui/states";
import { slug } from "../ui/words";
export function ExportSection({ task }: { task: Task }) {
  return (
    <Section
      title="Export"
      description="One file with it and the connectors, folders, guardrails and tasks that it uses, for another organization to import."
      actions={
        <Button variant="default" onClick={() => openDialog(`Export ${task.name}`, <ExportForm task={task} />)}>
          Export
        </Button>
      }
    />
  );
}

function ExportForm({ task }: { task: Task }) {
  const form = useFields({ documents: true, include_credentials: false });
  async function download() {
    const bundle = await data(
      client.GET("/tasks/{task}/export", { params: { path: { task: task.id }, query: form.value } }),
    );
    saveAs(`${slug(task.name) || "task"}.json`, JSON.stringify(bundle, null, 2));
    return bundle.left_out ?? [];
  }
  return (
    <DialogForm verb="Download" submit={download} onDone={(leftOut) => report("Exported", leftOut)}>
      <Checkbox label="Include its folders' documents" {...bind.flag(form, "documents")} />
      <Checkbox
        label="Include credentials"
        description="In plain text. Without them, its connectors have to be initialized there."
        {...bind.flag(form, "include_credentials")}
      />
    </DialogForm>
  );
}

export function ImportForm() {
  const form = useFields<{ file?: File | null; use_existing?: boolean }>({});
  const { file, use_existing } = form.value;
  async function send() {
    if (!file) {
      throw new Error("Choose a file.");
    }
    return data(
      client.POST("/manifest/import", {
        params: { query: { use_existing } },
        body: { manifest: {} },
        bodySerializer: () => file,
      }),
    );
  }
  return (
    <DialogForm
      verb="Import"
      submit={send}
      onDone={({ changes, left_out, warnings }) =>
        report(
          "Imported",
          left_out,
          <>
            <References list={changes} />
            <Warnings warnings={warnings} />
          </>,
        )
      }
    >
      <FileInput
        label="A task's export"
        placeholder="Choose a file"
        accept=".json"
        value={file}
        onChange={(chosen) => form.change({ file: chosen })}
      />
      <Checkbox
        label="Where a name is taken, use what is here"
        description="That includes secrets, which its connectors then send to their addresses."
        {...bind.flag(form, "use_existing")}
      />
    </DialogForm>
  );
}

function report(title: string, leftOut: string[], made?: ReactNode) {
  if (!made && leftOut.length === 0) {
    return closeDialog();
  }
  openDialog(
    title,
    <Stack>
      {made}
      {leftOut.map((line) => (
        <Caution key={line}>{line}</Caution>
      ))}
    </Stack>,
  );
}
