import { Checkbox, Select, Stack, Text } from "@mantine/core";
import { useMe } from "../api/hooks";
import { useResources } from "../api/resources";
import type { Schemas, Task } from "../api/types";
import { ModelSelect } from "../resource/ModelSelect";
import { useOffering } from "../resource/offering";
import { TakeOver } from "../resource/parts";
import { erasesDocuments, selected, switchedList } from "../resource/selection";
import { type Tool, ToolSwitches } from "../resource/ToolSwitches";
import * as bind from "../ui/bind";
import { Expander } from "../ui/Expander";
import { type Editing, items, within } from "../ui/editing";
import { RemoveButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { count } from "../ui/words";
import { Hosts } from "./Hosts";

type Binding = Exclude<Schemas["Binding"], string>;
type Kind = "folder" | "graph" | "account" | "task";

const TITLES = { folder: "Memory folders", graph: "Graphs", account: "Accounts", task: "Tasks" };

export function Bindings({ editing }: { editing: Editing<Task> }) {
  const agent = editing.value.kind === "agent";
  return (
    <>
      <Text c="dimmed">A run can touch only what is listed here, with the access of whoever listed it.</Text>
      <BoundSources editing={editing} agent={agent} />
      {!agent && (
        <Section title="Hosts and model">
          <Stack maw="36rem">
            <Hosts editing={editing} />
            <ModelSelect editing={editing} description="The one that qbash.prompt and qbash.agent ask." />
          </Stack>
        </Section>
      )}
    </>
  );
}

interface SourcesProps {
  editing: Editing<Pick<Task, "id" | "uses">>;
  /** Missing for an app's page. */
  agent?: boolean;
}

export function BoundSources(props: SourcesProps) {
  return (["folder", "graph", "account", "task"] as const).map((kind) => <Bound key={kind} kind={kind} {...props} />);
}

function Bound({ kind, editing, agent }: SourcesProps & { kind: Kind }) {
  const uses = within(editing, "uses");
  const key = `${kind}s` as const;
  const bindings = (uses.value[key] ?? []).map((binding) =>
    typeof binding === "string" ? { name: binding } : binding,
  );
  const replace = (list: Binding[]) => uses.change({ [key]: list });
  const others = (useResources(kind).data ?? []).filter(
    ({ id, name }) => id !== editing.value.id && !bindings.some((bound) => bound.name === name),
  );
  return (
    <Section
      title={TITLES[kind]}
      actions={
        <Select
          key={bindings.length}
          aria-label={`Add ${kind}`}
          placeholder={`Add ${kind}`}
          searchable
          nothingFoundMessage="There is no other"
          data={others.map(({ name }) => name)}
          value={null}
          onChange={(name) => name && replace([...bindings, { name }])}
        />
      }
    >
      {items(bindings, replace).map((binding) => (
        <BindingCard key={binding.value.name} kind={kind} binding={binding} agent={agent} />
      ))}
    </Section>
  );
}

interface CardProps {
  kind: Kind;
  binding: Editing<Binding> & { remove: () => void };
  agent?: boolean;
}

function BindingCard({ kind, binding, agent }: CardProps) {
  const { name, tools, unsupervised = [], bound_by } = binding.value;
  const { operations: offered = [], personal, hidden } = useOffering(kind, name);
  const operations = offered.map((tool) => ({
    ...tool,
    namedOnly: agent !== false && erasesDocuments(kind, tool.name),
  }));
  const me = useMe();
  const lender = bound_by === me.handle || bound_by === me.id ? undefined : bound_by;
  const on = selected(tools, operations);
  const free = selected(unsupervised, operations);
  const permission = (tool: Tool) => ({
    beside: (
      <Checkbox
        size="xs"
        label="Asks first"
        aria-label={`${tool.name} asks first`}
        checked={!free.has(tool.name)}
        onChange={({ target }) =>
          binding.change({ unsupervised: switchedList(unsupervised, operations, [tool.name], !target.checked) })
        }
      />
    ),
  });
  return (
    <Expander
      title={name}
      note={`${on.size} of ${count(operations.length, "tool")} · with ${lender ? `the access of ${lender}` : "your access"}`}
      beside={<RemoveButton label={`Remove ${name}`} onClick={binding.remove} />}
    >
      {personal && agent !== undefined && (
        <Checkbox label="Each caller's own account" {...bind.flag(binding, "each_caller")} />
      )}
      {lender && !hidden && <TakeOver onClick={(bound_by) => binding.change({ bound_by })} />}
      {kind === "task" ? (
        <Text c="dimmed">{operations[0]?.description}</Text>
      ) : (
        <ToolSwitches
          tools={operations}
          selection={tools}
          onChange={(now) => binding.change({ tools: now })}
          row={agent && kind === "account" ? permission : undefined}
        />
      )}
    </Expander>
  );
}
