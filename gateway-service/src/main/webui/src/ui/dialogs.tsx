import { Button, Group, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";
import { useAction } from "../api/hooks";
import type { Schemas } from "../api/types";
import { Output } from "./display";
import { requireReadable } from "./readable";
import { Caution, Problem, Warnings, worthShowing } from "./states";

let modalId = "";

/** Once it holds something that would be lost, it takes a button to close it. */
const holdOpen = () => modals.updateModal({ modalId, closeOnEscape: false });

/** One dialog is open at a time, so this replaces any other. */
export function openDialog(title: string, children: ReactNode, size = "md"): void {
  modals.closeAll();
  modalId = modals.open({ title: <b>{title}</b>, children, size });
}

export const closeDialog = () => modals.closeAll();

type Warned = { warnings?: Schemas["Faults"] };

/** The result is the API's answer, or only its data. */
function closeOrWarn(result: unknown): void {
  const answer = result as (Warned & { data?: Warned }) | undefined;
  const warnings = worthShowing((answer?.data ?? answer)?.warnings);
  if (warnings.length === 0) {
    closeDialog();
    return;
  }
  openDialog(
    "Done, with warnings",
    <Stack>
      <Warnings warnings={warnings} />
      <Button ml="auto" onClick={closeDialog}>
        Close
      </Button>
    </Stack>,
  );
}

interface FormProps<T> {
  verb: string;
  submit: () => Promise<T>;
  /** By default the dialog closes, or gives way to the API's warnings. */
  onDone?: (result: T) => void;
  danger?: boolean;
  children?: ReactNode;
}

/** A dialog's form. A refusal is shown in it, and what was typed stays. */
export function DialogForm<T>({ verb, submit, onDone = closeOrWarn, danger, children }: FormProps<T>) {
  const action = useAction(
    async (form: HTMLFormElement) => {
      requireReadable(form);
      return onDone(await submit());
    },
    { shownInPlace: true },
  );
  return (
    <form
      onInput={holdOpen}
      onSubmit={(event) => {
        event.preventDefault();
        action.mutate(event.currentTarget);
      }}
    >
      <Stack>
        {children}
        <Problem error={action.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={closeDialog} data-autofocus={danger || undefined}>
            Cancel
          </Button>
          <Button type="submit" color={danger ? "red.9" : undefined} loading={action.isPending}>
            {verb}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function confirm(title: string, consequence: ReactNode, verb: string, work: () => Promise<unknown>): void {
  openDialog(
    title,
    <DialogForm verb={verb} submit={work} danger>
      <Text component="div">{consequence}</Text>
    </DialogForm>,
  );
}

export function showOnce(title: string, value: string, advice: string): void {
  openDialog(
    title,
    <Stack>
      <Caution>{advice}</Caution>
      <Output label={title} value={value} />
      <Button ml="auto" onClick={closeDialog}>
        Done
      </Button>
    </Stack>,
    "lg",
  );
  holdOpen();
}
