import { Checkbox, Group, Paper, Select, Stack, TagsInput, Textarea, TextInput } from "@mantine/core";
import type { Schemas } from "../api/types";
import * as bind from "../ui/bind";
import type { Editing } from "../ui/editing";
import { items } from "../ui/editing";
import { AddButton, RemoveButton } from "../ui/fields";
import { distinct } from "../ui/words";

type Agent = Schemas["Agent"];

const KINDS = [
  { value: "none", label: "None" },
  { value: "written", label: "These steps" },
  { value: "draft", label: "It drafts one, and waits for approval" },
];

/** @param sources the names of what the agent uses */
export function PlanFields({ editing, sources }: { editing: Editing<Agent>; sources: string[] }) {
  const { plan } = editing.value;
  const steps = Array.isArray(plan) ? plan : undefined;
  const replace = (list: Schemas["PlanStep"][]) => editing.change({ plan: list.length > 0 ? list : undefined });
  return (
    <>
      <Select
        label="Plan"
        data={KINDS}
        value={steps ? "written" : plan ? "draft" : "none"}
        onChange={(kind) =>
          editing.change({ plan: kind === "written" ? [{ instructions: "" }] : kind === "draft" ? kind : undefined })
        }
      />
      {steps &&
        items(steps, replace).map((step) => (
          <Paper key={step.index} withBorder p="md" role="group" aria-label={`Step ${step.index + 1}`}>
            <Stack gap="sm">
              <TextInput label={`Name of step ${step.index + 1}`} {...bind.text(step, "name")} />
              <Textarea label="What to do" required autosize minRows={2} {...bind.text(step, "instructions")} />
              <TagsInput
                label="Its tools"
                description="Tools, or whole bindings, by name. The step can use no others."
                splitChars={[]}
                data={distinct(...sources, "write_file", "remember", "forget")}
                {...bind.list(step, "tools")}
              />
              <Group justify="space-between">
                <Checkbox label="Wait for a person's approval before it" {...bind.flag(step, "approval")} />
                <RemoveButton label={`Remove step ${step.index + 1}`} onClick={step.remove} />
              </Group>
            </Stack>
          </Paper>
        ))}
      {steps && <AddButton onClick={() => replace([...steps, { instructions: "" }])}>Add step</AddButton>}
    </>
  );
}
