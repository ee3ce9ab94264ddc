import { Button } from "@mantine/core";
import { client } from "../api/client";
import { useAction, usePages } from "../api/hooks";
import { QueryTable, RowButton } from "../ui/DataTable";
import { confirm } from "../ui/dialogs";
import { Time } from "../ui/display";
import { Section } from "../ui/Page";
import { Empty } from "../ui/states";
export function Notes({ task }: { task: string }) {
  const notes = usePages(["notes", task], (cursor) =>
    client.GET("/tasks/{task}/notes", { params: { path: { task }, query: { cursor } } }),
  );
  const remove = useAction((note: string) =>
    client.DELETE("/tasks/{task}/notes/{note}", { params: { path: { task, note } } }),
  );
  const removeAll = () =>
    confirm("Delete all its notes about you?", "This cannot be undone.", "Delete", () =>
      client.DELETE("/tasks/{task}/notes", { params: { path: { task } } }),
    );
  return (
    <Section
      title="Its notes about you"
      description="Nobody else can read them."
      actions={
        !!notes.data?.length && (
          <Button color="red" variant="light" onClick={removeAll}>
            Delete all
          </Button>
        )
      }
    >
      <QueryTable
        label="Notes"
        query={notes}
        idOf={(note) => note.note_id}
        empty={<Empty title="No notes" text="An agent with memory keeps what it should know about you next time." />}
        columns={{
          Note: (note) => note.text,
          Kept: (note) => <Time at={note.created_at} />,
          Actions: (note) => (
            <RowButton danger onClick={() => remove.mutate(note.note_id)}>
              Delete
            </RowButton>
          ),
        }}
      />
    </Section>
  );
}
