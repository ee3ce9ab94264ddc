import { Button, FileInput, Group, Stack, Textarea } from "@mantine/core";
import { useState } from "react";
import { upload } from "../api/files";
import { useAction } from "../api/hooks";
import type { Task, Values } from "../api/types";
import { InputFields } from "../resource/InputFields";
import { useFields } from "../ui/editing";
import { requireReadable } from "../ui/readable";
import { Problem } from "../ui/states";

interface Props {
  inputs: NonNullable<Task["inputs"]>;
  /** Whether the agent is still at work on the last message. */
  busy: boolean;
  onSend: (inputs: Values) => Promise<void>;
}

/** The agent's other inputs are kept from one message to the next. */
export function Composer({ inputs, busy, onSend }: Props) {
  const form = useFields<Values>({});
  const [files, setFiles] = useState<File[]>([]);
  const takesMessage = inputs.some(({ name }) => name === "message");
  const message = String(form.value.message ?? "");
  const sending = useAction(
    async (element: HTMLFormElement) => {
      requireReadable(element);
      const attachments = await Promise.all(files.map(async (file) => ({ file_id: (await upload(file)).file_id })));
      await onSend({ ...form.value, ...(files.length > 0 && { attachments }) });
      form.change({ message: undefined });
      setFiles([]);
    },
    { shownInPlace: true },
  );
  const ready = !busy && (!takesMessage || message.trim() !== "" || files.length > 0);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) {
          sending.mutate(event.currentTarget);
        }
      }}
    >
      <Stack gap="xs">
        <InputFields inputs={inputs.filter(({ name }) => name !== "message")} editing={form} />
        {takesMessage && (
          <Textarea
            aria-label="Message"
            placeholder="Enter sends. Shift and Enter begins a new line."
            autosize
            minRows={2}
            maxRows={12}
            value={message}
            onChange={({ target }) => form.change({ message: target.value })}
            onKeyDown={(event) => {
              if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) {
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }
            }}
          />
        )}
        <Problem error={sending.error} />
        <Group gap="xs">
          <FileInput
            aria-label="Attach files"
            placeholder="Attach files"
            multiple
            clearable
            clearButtonProps={{ "aria-label": "Remove the files" }}
            flex={1}
            value={files}
            onChange={setFiles}
          />
          <Button type="submit" disabled={!ready} loading={sending.isPending}>
            Send
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
