import { MultiSelect } from "@mantine/core";
import { useResources } from "../api/resources";
import * as bind from "../ui/bind";
import type { Editing } from "../ui/editing";
import { Section } from "../ui/Page";
import { distinct } from "../ui/words";
export function AttachedGuardrails({
  editing,
  description,
}: {
  editing: Editing<{ guardrails?: string[] }>;
  description: string;
}) {
  const usable = useResources("guardrail").data ?? [];
  const { guardrails = [] } = editing.value;
  const others = usable.filter(({ name, organization_wide }) => organization_wide && !guardrails.includes(name));
  return (
    <Section title="Guardrails" description={description}>
      <MultiSelect
        label="Attached guardrails"
        maw="36rem"
        placeholder={usable.length === 0 ? "Make one under Guardrails" : undefined}
        description={
          others.length > 0 && `The organization's hold as well: ${others.map(({ name }) => name).join(", ")}.`
        }
        data={distinct(...usable.map(({ name }) => name), ...guardrails)}
        {...bind.list(editing, "guardrails")}
      />
    </Section>
  );
}
