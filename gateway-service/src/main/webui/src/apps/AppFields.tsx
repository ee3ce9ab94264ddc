import { Group, MultiSelect, Select, Text, TextInput } from "@mantine/core";
import type { App, Task } from "../api/types";
import { BoundSources } from "../tasks/Bindings";
import * as bind from "../ui/bind";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Output } from "../ui/display";
import type { Editing } from "../ui/editing";
import { useFields } from "../ui/editing";
import { AddButton, RemoveButton } from "../ui/fields";
import { Section } from "../ui/Page";

const SHARING = [
  { value: "private", label: "Private to each viewer" },
  { value: "shared", label: "Shared by all viewers" },
];

/** What an app's page can reach. */
export function AppFields({ editing }: { editing: Editing<App> }) {
  const { collections = {}, uses, tools = [], page_tools = [] } = editing.value;
  const tasks = (uses?.tasks ?? []).map((task) => (typeof task === "string" ? task : task.name));
  const entries = Object.entries(collections);
  const replace = (list: typeof entries) => editing.change({ collections: Object.fromEntries(list) });
  // A task that is taken out is no tool any more.
  const binding: Editing<Pick<Task, "id" | "uses">> = {
    value: editing.value,
    change: ({ uses: now }) =>
      editing.change({
        uses: now,
        tools: tools.filter((name) =>
          now?.tasks?.some((task) => name === (typeof task === "string" ? task : task.name)),
        ),
      }),
  };
  return (
    <>
      <Section
        title="Collections"
        description="Its built-in store of JSON records. To take one out hides its records, and deletes none."
        actions={
          <AddButton
            onClick={() =>
              openDialog("New collection", <NewCollection onAdd={(name) => replace([[name, "private"], ...entries])} />)
            }
          >
            Add collection
          </AddButton>
        }
      >
        {entries.map(([name, sharing], index) => (
          <Group key={name} gap="xs" maw="40rem">
            <Text flex="1 1 10rem">{name}</Text>
            <Select
              aria-label={`Records of ${name}`}
              data={SHARING}
              value={sharing}
              onChange={(now) => now && replace(entries.with(index, [name, now as typeof sharing]))}
            />
            <RemoveButton label={`Remove ${name}`} onClick={() => replace(entries.toSpliced(index, 1))} />
          </Group>
        ))}
      </Section>
      <Text c="dimmed">Every viewer can call all that is listed here, with the access of whoever listed it.</Text>
      <BoundSources editing={binding} />
      <Section title="Tools">
        <MultiSelect
          label="Tasks that are also tools"
          description="A server with this app offers these to models too. For a REST endpoint, give the task a trigger."
          maw="36rem"
          data={tasks}
          {...bind.list(editing, "tools")}
        />
        <Output label="What the saved page can call" value={page_tools.join("\n")} />
      </Section>
    </>
  );
}

function NewCollection({ onAdd }: { onAdd: (name: string) => void }) {
  const form = useFields({ name: "" });
  return (
    <DialogForm verb="Add" submit={async () => onAdd(form.value.name)}>
      <TextInput label="Name" required data-autofocus {...bind.text(form, "name")} />
    </DialogForm>
  );
}
