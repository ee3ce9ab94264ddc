import { Button, Checkbox, Group, SegmentedControl, Select, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { api, client, data } from "../api/client";
import { useHandles } from "../api/hooks";
import { edits } from "../api/resources";
import type { Graph, Schemas } from "../api/types";
import { DataTable } from "../ui/DataTable";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Empty, Loaded } from "../ui/states";
import { factColumns } from "./factColumns";
import { keyOf } from "./layout";
import { Neighborhood } from "./Neighborhood";

type Entity = Schemas["Entity"];

const DEPTHS = [
  { value: 1, label: "1 step" },
  { value: 2, label: "2 steps" },
  { value: 3, label: "3 steps" },
];

export function Explorer({ graph }: { graph: Graph }) {
  const [entity, setEntity] = useState<Entity>();
  const [depth, setDepth] = useState(2);
  const [history, setHistory] = useState(false);
  const merge = (duplicate: Entity) =>
    openDialog(`Merge ${duplicate.name}`, <MergeForm graph={graph} duplicate={duplicate} onMerged={setEntity} />);
  return (
    <>
      <Group align="flex-end">
        <EntitySelect graph={graph} label="Entity" value={entity} onChange={setEntity} />
        <SegmentedControl aria-label="How far" data={DEPTHS} value={depth} onChange={setDepth} />
        <Checkbox
          mb={8}
          label="Past and future facts too"
          checked={history}
          onChange={({ target }) => setHistory(target.checked)}
        />
        {entity && edits(graph) && (
          <Button variant="default" onClick={() => merge(entity)}>
            Merge into another
          </Button>
        )}
      </Group>
      {entity ? (
        <Around graph={graph} entity={entity} query={{ depth, history }} onChoose={setEntity} />
      ) : (
        <Empty title="Choose an entity" text="Entities are listed once a fact about them has been accepted." />
      )}
    </>
  );
}

interface AroundProps {
  graph: Graph;
  entity: Entity;
  query: { depth: number; history: boolean };
  onChoose: (entity: Entity) => void;
}

function Around({ graph, entity, query, onChoose }: AroundProps) {
  const columns = factColumns(useHandles());
  const neighbors = api.useQuery("get", "/graphs/{graph}/neighbors", {
    params: { path: { graph: graph.id }, query: { name: entity.name, type: entity.type, limit: 40, ...query } },
  });
  return (
    <Loaded query={neighbors}>
      {({ results, truncated }) => (
        <>
          <Neighborhood middle={entity} facts={results} onChoose={onChoose} />
          {truncated && <Text c="dimmed">Only the nearest {results.length} facts are shown.</Text>}
          <DataTable
            label={`Facts around ${entity.name}`}
            rows={results}
            columns={columns}
            empty="Nothing is true of it today."
          />
        </>
      )}
    </Loaded>
  );
}

interface SelectProps {
  graph: Graph;
  label: string;
  value: Entity | undefined;
  onChange: (entity: Entity | undefined) => void;
  only?: (entity: Entity) => boolean;
}

function EntitySelect({ graph, label, value, onChange, only = () => true }: SelectProps) {
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(value && typed === keyOf(value) ? "" : typed.trim(), 200);
  const found = api
    .useQuery(
      "get",
      "/graphs/{graph}/entities",
      { params: { path: { graph: graph.id }, query: { query: search || undefined } } },
      { placeholderData: keepPreviousData },
    )
    .data?.results.filter(only);
  const choices = new Map([...(found ?? []), ...(value ? [value] : [])].map((entity) => [keyOf(entity), entity]));
  return (
    <Select
      label={label}
      required
      withAsterisk={false}
      searchable
      miw="16rem"
      nothingFoundMessage="No entity matches"
      data={[...choices.keys()]}
      onSearchChange={setTyped}
      value={value ? keyOf(value) : null}
      onChange={(key) => onChange(choices.get(key ?? ""))}
    />
  );
}

function MergeForm({
  graph,
  duplicate,
  onMerged,
}: {
  graph: Graph;
  duplicate: Entity;
  onMerged: (into: Entity) => void;
}) {
  const [into, setInto] = useState<Entity>();
  const { type, name } = duplicate;
  async function merge() {
    const body = { duplicate: { type, name }, into: { type, name: into?.name ?? "" } };
    onMerged(await data(client.POST("/graphs/{graph}/merges", { params: { path: { graph: graph.id } }, body })));
  }
  return (
    <DialogForm verb="Merge" submit={merge} danger>
      <Text>Its facts move to the other entity, and its name goes on finding them. This cannot be undone.</Text>
      <EntitySelect
        graph={graph}
        label="Into"
        value={into}
        onChange={setInto}
        only={(other) => other.type === type && other.name !== name}
      />
    </DialogForm>
  );
}
