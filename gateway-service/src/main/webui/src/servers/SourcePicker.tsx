import { Checkbox, Group, Paper, SegmentedControl, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { isModel, useResources } from "../api/resources";
import type { Source } from "../api/types";
import { openNewConnection } from "../connectors/NewConnection";
import { Status } from "../ui/display";
import { AddButton, SearchInput } from "../ui/fields";
import { Empty, Loaded } from "../ui/states";
import { matches } from "../ui/words";
import { keyOf } from "./knownSources";
import { GENERAL, identify, SOURCE_KINDS, type SourceKind } from "./sources";

const FILTERS = [
  { value: "all", label: "All" },
  { value: "task", label: "Tasks" },
  { value: "folder", label: "Memory" },
  { value: "graph", label: "Graphs" },
  { value: "account", label: "Connectors" },
  { value: "app", label: "Apps" },
  { value: "general", label: "qbash" },
];

interface Candidate {
  source: Source;
  description: string;
  trouble?: string;
}

function useCandidates() {
  const lists = [
    useResources("task"),
    useResources("folder"),
    useResources("account"),
    useResources("graph"),
    useResources("app"),
  ] as const;
  const [tasks, folders, accounts, graphs, apps] = [
    lists[0].data,
    lists[1].data,
    lists[2].data,
    lists[3].data,
    lists[4].data,
  ];
  const data: Candidate[] | undefined = tasks &&
    folders &&
    graphs &&
    apps &&
    accounts && [
      ...tasks
        .filter((task) => task.status === "active")
        .map(({ name, description }) => ({ source: { task: name }, description })),
      ...folders.map(({ name, description }) => ({ source: { folder: name }, description })),
      ...graphs.map(({ name, description }) => ({ source: { graph: name }, description })),
      ...accounts
        .filter((account) => !isModel(account))
        .map(({ name, description, state }) => ({
          source: { account: name },
          description,
          trouble: state === "connected" ? undefined : state,
        })),
      ...apps.filter((app) => app.revision).map(({ name, description }) => ({ source: { app: name }, description })),
      ...Object.entries(GENERAL).map(([name, { description }]) => ({
        source: { general: name as Source["general"] },
        description,
      })),
    ];
  return { data, error: lists.find((list) => list.error)?.error, refetch: () => lists.map((list) => list.refetch()) };
}

interface Props {
  sources: Source[];
  /** From useKnownSources. One that is ticked again comes back as it is here. */
  known?: Source[];
  onChange: (sources: Source[]) => void;
  only?: SourceKind;
}

export function SourcePicker({ sources, known = sources, onChange, only }: Props) {
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<string>(only ?? "all");
  const chosen = new Set(sources.map(keyOf));

  function tick(source: Source) {
    const key = keyOf(source);
    const all = known.some((held) => keyOf(held) === key) ? known : [...known, source];
    onChange(all.filter((held) => keyOf(held) === key || chosen.has(keyOf(held))));
  }

  function card({ source, description, trouble }: Candidate) {
    const { kind, label } = identify(source);
    const key = keyOf(source);
    return (
      <Paper key={key} withBorder p="sm">
        <Group wrap="nowrap" align="flex-start" justify="space-between">
          <Checkbox
            label={<b>{label}</b>}
            description={
              <Text span inherit lineClamp={2}>
                {[SOURCE_KINDS[kind], description].filter(Boolean).join(" · ")}
              </Text>
            }
            checked={chosen.has(key)}
            onChange={({ target }) =>
              target.checked ? tick(source) : onChange(sources.filter((held) => keyOf(held) !== key))
            }
          />
          {trouble && <Status of={trouble} />}
        </Group>
      </Paper>
    );
  }

  return (
    <Stack>
      <Group>
        <SearchInput label="Search tools" value={search} onChange={setSearch} />
        {!only && <SegmentedControl aria-label="Kind" size="xs" data={FILTERS} value={filter} onChange={setFilter} />}
        {!only && (
          <AddButton
            onClick={() => openNewConnection({ onDone: ({ name }) => onChange([...sources, { account: name }]) })}
          >
            Add credential
          </AddButton>
        )}
      </Group>
      <Loaded query={useCandidates()}>
        {(candidates) => {
          const shown = candidates.filter(
            ({ source, description }) =>
              ["all", identify(source).kind].includes(filter) && matches(search, identify(source).label, description),
          );
          return shown.length > 0 ? (
            <SimpleGrid cols={{ base: 1, md: only ? 1 : 2 }} spacing="xs">
              {shown.map(card)}
            </SimpleGrid>
          ) : (
            <Empty title="Nothing matches" text="Try other words. A task is listed here once it is active." />
          );
        }}
      </Loaded>
    </Stack>
  );
}
