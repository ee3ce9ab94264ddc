import { Group, Select, TagsInput, TextInput } from "@mantine/core";
import type { Graph } from "../api/types";
import * as bind from "../ui/bind";
import { type Editing, items, within } from "../ui/editing";
import { AddButton, JsonField, RemoveButton, useTyped } from "../ui/fields";
import { Section } from "../ui/Page";

type Relation = { name?: string; from?: string; to?: string; description?: string };

export function SchemaFields({ editing }: { editing: Editing<Graph> }) {
  const entities = within(editing, "entities");
  const types = Object.keys(entities.value);
  const [relations, type] = useTyped(editing.value.relations, (given = {}): Relation[] =>
    Object.entries(given).map(([name, relation]) => ({ name, ...relation })),
  );

  function replace(now: Relation[]) {
    const meant = Object.fromEntries(
      now.map(({ name = "", from = "", to = "", description }) => [name, { from, to, description }]),
    );
    type(now, meant);
    editing.change({ relations: meant });
  }

  return (
    <>
      <Section title="Entities" description="The kinds of thing that facts are about.">
        <TagsInput
          label="Types"
          description="Press Enter after each, such as Person or Company."
          maw="36rem"
          value={types}
          onChange={(now) =>
            editing.change({ entities: Object.fromEntries(now.map((name) => [name, entities.value[name] ?? {}])) })
          }
        />
        {types.map((name) => (
          <JsonField
            key={name}
            label={`Properties of ${name}`}
            description="A JSON Schema, or {} to allow any."
            minRows={1}
            maw="36rem"
            value={entities.value[name]}
            onChange={(schema) => entities.change({ [name]: (schema ?? {}) as Record<string, unknown> })}
          />
        ))}
      </Section>
      <Section title="Relations" description="A fact that fits none of these is refused.">
        {items(relations, replace).map((relation) => (
          <Group key={relation.index} gap="xs" align="flex-end">
            <Select label="From" data={types} flex="1 1 8rem" {...bind.choice(relation, "from")} />
            <TextInput label="Relation" placeholder="works_at" flex="1 1 8rem" {...bind.text(relation, "name")} />
            <Select label="To" data={types} flex="1 1 8rem" {...bind.choice(relation, "to")} />
            <TextInput label="Meaning" flex="2 1 12rem" {...bind.text(relation, "description")} />
            <RemoveButton label={`Remove relation ${relation.index + 1}`} onClick={relation.remove} />
          </Group>
        ))}
        <AddButton onClick={() => replace([...relations, {}])}>Add relation</AddButton>
      </Section>
    </>
  );
}
