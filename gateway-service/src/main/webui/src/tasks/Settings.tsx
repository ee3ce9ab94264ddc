import { Select, SimpleGrid, Stack, Switch } from "@mantine/core";
import { manages } from "../api/resources";
import type { Task } from "../api/types";
import { AttachedGuardrails } from "../guardrails/Attached";
import { FailureRoutes } from "../resource/FailureRoutes";
import { DeleteSection, NameFields, UsedBy } from "../resource/parts";
import * as bind from "../ui/bind";
import type { Editing } from "../ui/editing";
import { NumberField } from "../ui/fields";
import { Section } from "../ui/Page";
import { options } from "../ui/words";
import { ExportSection } from "./Transfer";

const LOGGING = [
  { value: "full", label: "Steps, lines and values" },
  { value: "metadata", label: "Steps and lines, without values" },
  { value: "none", label: "Nothing" },
];

export function Settings({ task, editing }: { task: Task; editing: Editing<Task> }) {
  return (
    <>
      <Section title="General">
        <Stack maw="36rem">
          <NameFields editing={editing} hint="An assistant reads this to decide when to call it." />
          <Select
            label="Status"
            description="Only an active task is served or triggered."
            data={options(["draft", "active", "archived"])}
            {...bind.choice(editing, "status")}
          />
          <Switch
            label="Read-only"
            description="Its writes are refused, and clients are told that it only reads."
            {...bind.flag(editing, "read_only")}
          />
        </Stack>
      </Section>
      <Section title="Runs">
        <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
          <NumberField
            label="Time limit in seconds"
            placeholder="The installation's"
            {...bind.any(editing, "timeout_seconds")}
          />
          {task.kind === "script" && (
            <NumberField label="Memory limit in MiB" placeholder="512" integer {...bind.any(editing, "memory_mb")} />
          )}
          <NumberField label="Runs at once" placeholder="No limit" {...bind.any(editing, "concurrency")} />
          <Select label="What is kept" data={LOGGING} {...bind.choice(editing, "data_logging")} />
          <NumberField
            label="Retries"
            description="From the top, even after a write."
            placeholder="0"
            {...bind.any(editing, "retries")}
          />
          <NumberField
            label="Seconds before a retry"
            description="It doubles each time."
            placeholder="10"
            {...bind.any(editing, "retry_delay_seconds")}
          />
        </SimpleGrid>
      </Section>
      <AttachedGuardrails
        editing={editing}
        description="They check its inputs, its calls, its model and its output, and those of the runs that it starts."
      />
      <FailureRoutes editing={editing} description="Its owner always hears of it in their inbox." />
      <ExportSection task={task} />
      {manages(task) && (
        <>
          <UsedBy resource={task} />
          <DeleteSection
            kind="task"
            resource={task}
            list="/tasks"
            consequence="Its revisions and runs go with it. To keep them, archive it instead."
          />
        </>
      )}
    </>
  );
}
