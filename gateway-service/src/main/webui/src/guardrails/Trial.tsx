import { Button, Group, Select, Stack, Text, Textarea } from "@mantine/core";
import { client, data } from "../api/client";
import { useAction } from "../api/hooks";
import { parseJson } from "../api/json";
import type { Guardrail, Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { Output, Status } from "../ui/display";
import type { Draft } from "../ui/draft";
import { useFields } from "../ui/editing";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { describeFired, STAGES } from "./checks";

/** What looks like JSON is tried as that, so that a rule can read it. */
function sampleOf(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text) : text;
  } catch {
    return text;
  }
}

export function Trial({ guardrail, draft }: { guardrail: Guardrail; draft: Draft<Guardrail> }) {
  const form = useFields<{ sample?: string; stage?: Schemas["Stage"] }>({});
  const { sample = "", stage } = form.value;
  const trial = useAction(
    async () =>
      draft.dirty && !(await draft.save())
        ? undefined
        : data(
            client.POST("/guardrails/{guardrail}/trials", {
              params: { path: { guardrail: guardrail.id } },
              body: { sample: sampleOf(sample), stage },
            }),
          ),
    { shownInPlace: true },
  );
  const report = trial.data;
  return (
    <Section title="Try it">
      <Textarea
        label="Sample"
        description="A text, or JSON."
        autosize
        minRows={4}
        maxRows={16}
        {...bind.text(form, "sample")}
      />
      <Group align="flex-end" gap="xs">
        <Select
          label="As"
          placeholder="Where its first check looks"
          clearable
          flex={1}
          data={STAGES}
          {...bind.choice(form, "stage")}
        />
        <Button disabled={!sample} loading={trial.isPending} onClick={() => trial.mutate()}>
          {draft.dirty ? "Save and try" : "Try"}
        </Button>
      </Group>
      <Problem error={trial.error} />
      {report && (
        <Stack gap="xs" role="status">
          <Status of={report.outcome} />
          {report.fired_checks.map(describeFired).map((line) => (
            <Text key={line} c="dimmed">
              {line}
            </Text>
          ))}
          <Output label="What goes on" value={report.message ?? report.sample} />
        </Stack>
      )}
    </Section>
  );
}
