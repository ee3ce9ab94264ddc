import { Button, Group, Select } from "@mantine/core";
import { client, data } from "../api/client";
import { saveAs } from "../api/files";
import { useAction, useHandles, usePages } from "../api/hooks";
import * as bind from "../ui/bind";
import { QueryTable, RowButton } from "../ui/DataTable";
import { openDialog } from "../ui/dialogs";
import { Named, Output, Time } from "../ui/display";
import { useFilters } from "../ui/filters";
import { Empty } from "../ui/states";
import { options, sentence } from "../ui/words";

const KINDS = options([
  "server",
  "task",
  "folder",
  "document",
  "graph",
  "app",
  "design",
  "guardrail",
  "account",
  "secret",
  "project",
  "member",
  "group",
  "session",
  "token",
  "approval",
  "organization",
]);

async function download(filter: { actor?: string; kind?: string }) {
  const lines: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await data(client.GET("/audit", { params: { query: { ...filter, cursor, limit: 1000 } } }));
    lines.push(...page.results.map((entry) => `${JSON.stringify(entry)}\n`));
    cursor = page.cursor;
  } while (cursor);
  saveAs("audit.jsonl", new Blob(lines));
}

export function Audit() {
  const filter = useFilters<{ actor?: string; kind?: string }>({ actor: undefined, kind: undefined });
  const members = [...useHandles().values()];
  const entries = usePages(["audit", filter.value], (cursor) =>
    client.GET("/audit", { params: { query: { ...filter.value, cursor, limit: 50 } } }),
  );
  const exporting = useAction(() => download(filter.value));
  return (
    <>
      <Group gap="xs">
        <Select
          aria-label="Member"
          placeholder="Anyone"
          clearable
          searchable
          data={members}
          {...bind.choice(filter, "actor")}
        />
        <Select aria-label="Kind" placeholder="Any kind" clearable data={KINDS} {...bind.choice(filter, "kind")} />
        <Button variant="default" ml="auto" loading={exporting.isPending} onClick={() => exporting.mutate()}>
          Export
        </Button>
      </Group>
      <QueryTable
        label="Audit trail"
        query={entries}
        empty={<Empty title="No entry matches" text="Widen the filters." />}
        columns={{
          Subject: ({ subject }) => <Named name={subject.name || "Unnamed"} note={sentence(subject.kind)} />,
          Action: ({ action, changed }) => [sentence(action), changed.join(", ")].join(" "),
          By: ({ actor }) => actor ?? "The installation",
          Time: ({ at }) => <Time at={at} />,
          Actions: ({ subject, details }) =>
            Object.keys(details).length > 0 && (
              <RowButton onClick={() => openDialog(subject.name, <Output label="New values" value={details} />, "lg")}>
                Details
              </RowButton>
            ),
        }}
      />
    </>
  );
}
