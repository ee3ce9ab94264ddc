import { Select } from "@mantine/core";
import { isModel, useResources } from "../api/resources";
import { distinct } from "../ui/words";

type WithModel = { model?: string | { name: string } };

export function ModelSelect({
  editing,
  required,
  description,
}: {
  editing: { value: WithModel; change: (changes: { model?: string }) => void };
  required?: boolean;
  description?: string;
}) {
  const { model } = editing.value;
  const chosen = typeof model === "object" ? model.name : model;
  const models = useResources("account")
    .data?.filter(isModel)
    .map(({ name }) => name);
  return (
    <Select
      label="Model"
      description={models?.length === 0 ? "There is none yet. Add one under Organization, on Models." : description}
      required={required}
      clearable={!required}
      data={distinct(...(models ?? []), chosen)}
      value={chosen ?? null}
      onChange={(name) => editing.change({ model: name ?? undefined })}
    />
  );
}
