import { Anchor, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { Named, Status, Time, WebLink } from "../ui/display";

type Fact = Schemas["Fact"];

function Entity({ of: { name, type, properties = {} } }: { of: Schemas["Entity"] }) {
  const details = Object.entries(properties).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return (
    <>
      <Text fw={600}>{name}</Text>
      <Text c="dimmed" size="xs">
        {[type, ...details].join(" · ")}
      </Text>
    </>
  );
}

function Citation({ fact: { source, flag } }: { fact: Fact }) {
  return (
    <Stack gap={2} maw="28rem" align="flex-start">
      {flag && <Status of={flag} />}
      {source?.passage && <Text component="q">{source.passage}</Text>}
      <Text c="dimmed" size="xs">
        {source?.memory_id ? (
          <Anchor component={Link} to={`/memory/${source.folder_id}/${source.memory_id}`} inherit>
            {source.document}
          </Anchor>
        ) : (
          (source?.document ?? (source?.url ? <WebLink url={source.url} /> : "None is given"))
        )}
      </Text>
    </Stack>
  );
}

/** `handles` gives members' names by their ids. */
export function factColumns(handles: Map<string | undefined, string>) {
  const who = (id: string) => handles.get(id) ?? "A former member";
  return {
    From: (fact: Fact) => <Entity of={fact.from} />,
    Relation: ({ relation, valid_from, valid_until }: Fact) => (
      <Named
        name={relation}
        note={[valid_from && `from ${valid_from}`, valid_until && `until ${valid_until}`].filter(Boolean).join(" ")}
      />
    ),
    To: (fact: Fact) => <Entity of={fact.to} />,
    Source: (fact: Fact) => <Citation fact={fact} />,
    By: ({ status, reviewed_by, reviewed_at, proposed_by, proposed_at, by_model }: Fact) => (
      <Text size="xs">
        {reviewed_by ? `${who(reviewed_by)} ${status} it` : `${by_model ? "The model" : who(proposed_by)} proposed it`}
        <br />
        <Time at={reviewed_at ?? proposed_at} />
      </Text>
    ),
  };
}
