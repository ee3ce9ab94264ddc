import { Select } from "@mantine/core";
import { isModel, useResources } from "../api/resources";

/** Unless it is named, the builder never takes a model that an ordinary member has shared: its owner can read what it is sent. */
export function BuilderModel({ value, onChange }: { value?: string; onChange: (name?: string) => void }) {
  const models = useResources("account").data?.filter(isModel) ?? [];
  return (
    <Select
      aria-label="The builder's model"
      placeholder="The default model"
      ml="auto"
      clearable
      data={models.map(({ name, owner }) => ({ value: name, label: `${name}, of ${owner}` }))}
      value={value ?? null}
      onChange={(name) => onChange(name ?? undefined)}
    />
  );
}
