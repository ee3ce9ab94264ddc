import { Group, MultiSelect, Paper, Select, Stack, TagsInput, TextInput } from "@mantine/core";
import { useResources } from "../api/resources";
import type { Guardrail } from "../api/types";
import { ModelSelect } from "../resource/ModelSelect";
import * as bind from "../ui/bind";
import type { Editing } from "../ui/editing";
import { items } from "../ui/editing";
import { AddButton, RemoveButton } from "../ui/fields";
import { distinct, options } from "../ui/words";
import type { Check } from "./checks";
import { DETECTIONS, STAGES } from "./checks";

const ACTIONS = [
  { value: "block", label: "Block the call" },
  { value: "mask", label: "Mask what it finds" },
  { value: "ask", label: "Ask a person" },
  { value: "log", label: "Only log it" },
];

/** These judge a value as a whole. */
const UNMASKABLE = ["topics", "prompt_attack", "rule"];

export function CheckFields({ editing }: { editing: Editing<Guardrail> }) {
  const { checks = [] } = editing.value;
  const replace = (list: Check[]) => editing.change({ checks: list });
  return (
    <Stack>
      {items(checks, replace).map((check) => {
        const { detect, action = "block" } = check.value;
        return (
          <Paper key={check.index} withBorder p="md" role="group" aria-label={`Check ${check.index + 1}`}>
            <Stack gap="sm">
              <Group align="flex-end" gap="xs">
                <Select
                  label="Look for"
                  flex="1 1 10rem"
                  data={Object.entries(DETECTIONS).map(([value, label]) => ({ value, label }))}
                  value={detect}
                  onChange={(now) => replace(checks.with(check.index, { detect: now as Check["detect"] }))}
                />
                <Select
                  label="Then"
                  flex="1 1 10rem"
                  data={ACTIONS.filter(({ value }) => value !== "mask" || !UNMASKABLE.includes(detect))}
                  value={action}
                  onChange={(now) =>
                    check.change({ action: now as Check["action"], ...(now === "ask" && { on: ["arguments"] }) })
                  }
                />
                <RemoveButton label={`Remove check ${check.index + 1}`} onClick={check.remove} />
              </Group>
              <MultiSelect
                label="In"
                placeholder={check.value.on ? undefined : detect === "rule" ? "Arguments" : "All four"}
                disabled={action === "ask"}
                data={STAGES}
                {...bind.list(check, "on")}
              />
              <Details editing={check} />
            </Stack>
          </Paper>
        );
      })}
      <AddButton onClick={() => replace([...checks, { detect: "words" }])}>Add check</AddButton>
    </Stack>
  );
}

function Details({ editing }: { editing: Editing<Check> }) {
  const tasks = useResources("task").data?.map(({ name }) => name) ?? [];
  const judge = (
    <ModelSelect
      editing={editing}
      required
      description="It is called for each check, with the access of the guardrail's owner."
    />
  );
  switch (editing.value.detect) {
    case "pii":
      return (
        <MultiSelect
          label="Kinds"
          placeholder={editing.value.kinds ? undefined : "All"}
          data={options(["email", "phone", "card", "iban", "street_address"])}
          {...bind.list(editing, "kinds")}
        />
      );
    case "pattern":
      return (
        <TextInput
          label="Regular expression"
          description="In RE2's syntax."
          required
          {...bind.text(editing, "pattern")}
        />
      );
    case "words":
      return <TagsInput label="Words or phrases" placeholder="Enter adds one" {...bind.list(editing, "words")} />;
    case "topics":
      return (
        <>
          <TagsInput label="Topics" placeholder="Enter adds one" splitChars={[]} {...bind.list(editing, "topics")} />
          {judge}
        </>
      );
    case "prompt_attack":
      return judge;
    case "rule":
      return (
        <TextInput
          label="Condition"
          description="In CEL, on tool, source, arguments and result."
          placeholder="arguments.amount > 1000"
          required
          {...bind.text(editing, "expression")}
        />
      );
    case "task":
      return (
        <Select
          label="Task"
          description="It gets the input text, and returns true, false, or a list of texts to mask."
          required
          data={distinct(...tasks, editing.value.task)}
          {...bind.choice(editing, "task")}
        />
      );
    default:
      return null;
  }
}
