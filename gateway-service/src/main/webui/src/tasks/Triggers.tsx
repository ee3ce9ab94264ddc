import { Button, Menu, SimpleGrid, Switch } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { client } from "../api/client";
import type { Schemas, Task } from "../api/types";
import { TakeOver } from "../resource/parts";
import * as bind from "../ui/bind";
import { confirm } from "../ui/dialogs";
import { Output, Status, Time } from "../ui/display";
import { type Editing, items } from "../ui/editing";
import { JsonField, RemoveButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { Empty } from "../ui/states";
import { slug } from "../ui/words";
import { TriggerFields, type TriggerType, typeOf } from "./TriggerFields";

type Trigger = Schemas["Trigger"];

const LABELS = {
  schedule: "Schedule",
  webhook: "Webhook",
  endpoint: "REST endpoint",
  memory: "Document change",
  kafka: "Kafka topic",
};

/** A trigger is known by its name. Under that of a saved one that was just removed, it would be that one, address and all. */
export function withTrigger({ name, triggers = [], trigger_states = [] }: Task, type: TriggerType): Trigger[] {
  const starters = {
    schedule: { schedule: "0 9 * * MON-FRI", time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone },
    webhook: { webhook: {} },
    endpoint: { endpoint: { slug: slug(name) } },
    memory: { memory: { folder: "" } },
    kafka: { kafka: { topic: "" } },
  };
  const taken = [
    ...triggers.map((trigger) => trigger.name ?? typeOf(trigger)),
    ...trigger_states.map((saved) => saved.name),
  ];
  const free = [type, ...taken.map((_, index) => `${type} ${index + 2}`)].find(
    (candidate) => !taken.includes(candidate),
  );
  return [...triggers, { name: free, ...starters[type] }];
}

export function Triggers({ task, editing }: { task: Task; editing: Editing<Task> }) {
  const triggers = items(editing.value.triggers ?? [], (list) => editing.change({ triggers: list }));
  return (
    <>
      {triggers.length === 0 && (
        <Empty
          title="It runs only when it is called"
          text="Add a trigger to run it on a schedule, or when something happens."
        />
      )}
      {triggers.map((trigger) => (
        <TriggerCard key={trigger.value.name ?? typeOf(trigger.value)} task={task} trigger={trigger} />
      ))}
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" leftSection={<IconPlus size={16} />} w="fit-content">
            Add trigger
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {Object.entries(LABELS).map(([type, label]) => (
            <Menu.Item
              key={type}
              onClick={() => editing.change({ triggers: withTrigger(editing.value, type as TriggerType) })}
            >
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </>
  );
}

function replaceAddress(task: Task, webhook: string) {
  confirm(
    `Give ${webhook} a new address?`,
    "The present address stops working at once. Its senders need the new one.",
    "Replace address",
    () => client.POST("/tasks/{task}/webhooks/{webhook}/new-address", { params: { path: { task: task.id, webhook } } }),
  );
}

export function TriggerCard({ task, trigger }: { task: Task; trigger: Editing<Trigger> & { remove: () => void } }) {
  const type = typeOf(trigger.value);
  const name = trigger.value.name ?? type;
  const saved = task.trigger_states?.find((state) => state.name === name);
  const note = saved?.next_at ? (
    <>
      Next run: <Time at={saved.next_at} />
    </>
  ) : (
    saved?.state === "inactive" && "It starts nothing until the task is active."
  );
  return (
    <Section
      title={name === type ? LABELS[type] : `${LABELS[type]}: ${name}`}
      description={note}
      actions={
        <>
          <Status of={saved?.state ?? "not_saved"} />
          <Switch label="Paused" {...bind.flag(trigger, "paused")} />
          <RemoveButton label={`Remove ${name}`} onClick={trigger.remove} />
        </>
      }
    >
      {saved?.state === "access_lost" && <TakeOver onClick={(run_as) => trigger.change({ run_as })} />}
      {saved?.url && <Output label={`Address of ${name}`} value={saved.url} />}
      {saved?.type === "webhook" && (
        <Button variant="default" w="fit-content" onClick={() => replaceAddress(task, name)}>
          New address
        </Button>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TriggerFields trigger={trigger} inputs={(task.inputs ?? []).map((input) => input.name)} />
      </SimpleGrid>
      <JsonField
        label="Fixed inputs"
        description="A JSON object that every run gets. No event can replace them."
        minRows={1}
        {...bind.any(trigger, "inputs")}
      />
    </Section>
  );
}
