import { Button, Group, Modal, Paper, Stack, Text } from "@mantine/core";
import { useHotkeys, useWindowEvent } from "@mantine/hooks";
import { useBlocker } from "react-router";
import { confirm } from "./dialogs";
import type { Draft } from "./draft";
import { Problem, Warnings } from "./states";

/** For navigate(), when the page's work has been saved or deleted. */
export const FINISHED = { state: "finished" };

export function LeaveGuard({ when }: { when: boolean }) {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation, historyAction }) =>
      when &&
      currentLocation.pathname !== nextLocation.pathname &&
      (historyAction === "POP" || nextLocation.state !== FINISHED.state),
  );
  useWindowEvent("beforeunload", (event) => when && event.preventDefault());
  return (
    <Modal opened={blocker.state === "blocked"} onClose={() => blocker.reset?.()} title={<b>Leave without saving?</b>}>
      <Text>Your changes on this page will be lost.</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" onClick={blocker.reset} data-autofocus>
          Stay
        </Button>
        <Button color="red.9" onClick={blocker.proceed}>
          Leave
        </Button>
      </Group>
    </Modal>
  );
}

/** For work that replaces what the page is editing, such as restoring an earlier version. */
export function confirmReplacing<T>(
  draft: Draft<T>,
  title: string,
  consequence: string,
  verb: string,
  work: () => Promise<unknown>,
): void {
  confirm(
    title,
    draft.dirty ? `${consequence} Your unsaved changes on this page are discarded.` : consequence,
    verb,
    async () => {
      const result = await work();
      draft.discard();
      return result;
    },
  );
}

const STALE = new Error(
  "Someone has changed this since you began. Saving again replaces their work in the parts that you edited.",
);

/** Saves a page's draft, and keeps it from being left behind. `compare` shows what someone else saved meanwhile. */
export function SaveBar<T>({ draft, compare }: { draft: Draft<T>; compare?: (theirs: T) => void }) {
  const { dirty, pending, failure, stale, theirs, warnings } = draft;
  const submit = () => dirty && !pending && draft.save();
  const discard = () =>
    confirm("Discard your changes?", "This goes back to what is saved.", "Discard", async () => draft.discard());
  useHotkeys([["mod+S", submit]], [], true);
  return (
    <>
      <LeaveGuard when={dirty} />
      {(dirty || failure || warnings.length > 0) && (
        <Paper
          component="section"
          aria-label="Saving"
          withBorder
          shadow="md"
          p="sm"
          pos="sticky"
          bottom={16}
          style={{ zIndex: 50 }}
        >
          <Stack gap="sm">
            <Problem error={stale ? STALE : failure} />
            <Warnings warnings={warnings} />
            <Group gap="xs">
              <Text fw={500} flex={1}>
                {dirty ? "You have unsaved changes." : failure ? "Nothing was changed." : "Saved, with warnings."}
              </Text>
              {compare && theirs && (
                <Button variant="default" onClick={() => compare(theirs)}>
                  Compare
                </Button>
              )}
              <Button variant="default" onClick={dirty ? discard : draft.discard}>
                {dirty ? "Discard" : "Close"}
              </Button>
              {dirty && (
                <Button onClick={submit} loading={pending}>
                  {stale ? "Save anyway" : "Save"}
                </Button>
              )}
            </Group>
          </Stack>
        </Paper>
      )}
    </>
  );
}
