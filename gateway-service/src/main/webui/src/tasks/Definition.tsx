import { SimpleGrid, Switch, Textarea } from "@mantine/core";
import { PlanFields } from "../agents/PlanFields";
import type { Schemas, Task } from "../api/types";
import { ModelSelect } from "../resource/ModelSelect";
import { ReplyFields } from "../resource/ReplyFields";
import * as bind from "../ui/bind";
import { type Editing, within } from "../ui/editing";
import { JsonField, NumberField, PairsField } from "../ui/fields";
import { Section } from "../ui/Page";
import { Script } from "./Script";

const TEMPLATE = "{{name}} stands for an input.";

export function Definition({ editing }: { editing: Editing<Task> }) {
  if (editing.value.kind === "script") {
    return <Script editing={editing} />;
  }
  const prompt = within(editing, "prompt");
  const agent = within(editing, "agent");
  return editing.value.kind === "prompt" ? (
    <Section title="Prompt">
      <ModelSelect editing={editing} required />
      <Textarea
        label="Template"
        description={TEMPLATE}
        required
        autosize
        minRows={8}
        {...bind.text(prompt, "template")}
      />
      <Textarea label="System text" autosize minRows={2} {...bind.text(prompt, "system")} />
      <Answer editing={prompt} />
    </Section>
  ) : (
    <Section title="Agent" description="Its tools are what it has under Bindings.">
      <ModelSelect editing={editing} required />
      <Textarea
        label="Instructions"
        description={`${TEMPLATE} The others are its first message.`}
        required
        autosize
        minRows={8}
        {...bind.text(agent, "instructions")}
      />
      <PairsField
        label="Variables"
        noun="variable"
        description="The values of $agent.NAME in its accounts' connections."
        {...bind.any(agent, "variables")}
      />
      <PlanFields
        editing={agent}
        sources={Object.values(editing.value.uses ?? {})
          .flat()
          .map((use) => (typeof use === "string" ? use : "name" in use ? use.name : ""))}
      />
      <Switch
        label="Memory"
        description="It keeps notes about each person. Its runs are then theirs alone to read."
        {...bind.flag(agent, "memory")}
      />
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <NumberField
          label="Steps at most"
          placeholder={agent.value.plan ? "100" : "20"}
          {...bind.any(agent, "max_steps")}
        />
        <NumberField label="Tokens at most" placeholder="500000" {...bind.any(agent, "max_tokens")} />
        <NumberField label="Shorten past tokens" placeholder="100000" {...bind.any(agent, "context_tokens")} />
      </SimpleGrid>
      <Answer editing={agent} />
    </Section>
  );
}

function Answer({
  editing,
}: {
  editing: Editing<Pick<Schemas["Prompt"], "answer_schema" | "temperature" | "max_output_tokens" | "reasoning_effort">>;
}) {
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 3 }}>
        <NumberField label="Temperature" placeholder="The model's own" {...bind.any(editing, "temperature")} />
        <ReplyFields editing={editing} placeholder="The account's" />
      </SimpleGrid>
      <JsonField
        label="Answer schema"
        description="With a JSON Schema, the output is a value that fits it. Without, it is text."
        {...bind.any(editing, "answer_schema")}
      />
    </>
  );
}
