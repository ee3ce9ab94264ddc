import { Checkbox, Group, NativeSelect, Stack, Switch, Textarea } from "@mantine/core";
import { manages } from "../api/resources";
import type { Account } from "../api/types";
import { ToolList, ToolRow } from "../resource/ToolSwitches";
import * as bind from "../ui/bind";
import { type Editing, within } from "../ui/editing";
import { Caution, Empty } from "../ui/states";
import { count } from "../ui/words";

type Settings = NonNullable<Account["tools"]>[string];
type Supervision = NonNullable<Account["supervision"]>;

const SUPERVISION = [
  { value: "allow", label: "Allow unsupervised" },
  { value: "ask", label: "Always ask" },
];

export function AccountTools({ editing }: { editing: Editing<Account> }) {
  const account = editing.value;
  const all = within(editing, "tools");
  const described = new Map(account.operations?.map(({ name, description }) => [name, description]));
  const tools = (account.tool_states ?? []).map((tool) => ({
    ...tool,
    description: all.value[tool.name]?.description ?? described.get(tool.name),
    writes: all.value[tool.name]?.writes ?? tool.writes,
    enabled: all.value[tool.name]?.enabled !== false,
  }));
  const enabled = tools.filter((tool) => tool.enabled).length;
  const varies = tools.some(
    ({ name }) => (all.value[name]?.supervision ?? account.supervision) !== account.supervision,
  );

  function setAll(settings: Settings, supervision = account.supervision) {
    const changed = tools.map(({ name }) => [name, { ...all.value[name], ...settings }] as const);
    const kept = Object.entries({ ...all.value, ...Object.fromEntries(changed) }).filter(([, set]) =>
      Object.values(set).some((value) => value !== undefined),
    );
    editing.change({ supervision, tools: Object.fromEntries(kept) });
  }

  if (tools.length === 0) {
    return <Empty title="No tools yet" text="They are read from the service once the account is connected." />;
  }
  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Switch
          label="Enable all tools"
          description={`${enabled} of ${count(tools.length, "tool")} enabled`}
          checked={enabled === tools.length}
          onChange={({ target }) => setAll({ enabled: target.checked && undefined })}
        />
        <NativeSelect
          aria-label="Supervision of all tools"
          data={varies ? [{ value: "", label: "Set for each tool", disabled: true }, ...SUPERVISION] : SUPERVISION}
          value={varies ? "" : account.supervision}
          onChange={({ target }) => setAll({ supervision: undefined }, target.value as Supervision)}
        />
      </Group>
      <ToolList tools={tools}>
        {(tool) => {
          const settings = within(all, tool.name);
          return (
            <Stack gap="xs">
              <ToolRow
                tool={tool}
                on={tool.enabled}
                onSwitch={(on) => settings.change({ enabled: on && undefined })}
                beside={
                  <NativeSelect
                    size="xs"
                    aria-label={`Supervision of ${tool.name}`}
                    data={SUPERVISION}
                    value={settings.value.supervision ?? account.supervision}
                    onChange={({ target }) => settings.change({ supervision: target.value as Supervision })}
                  />
                }
                editor={
                  <Stack gap="xs" pl={{ sm: 50 }}>
                    <Textarea
                      label="Tool description"
                      placeholder={described.get(tool.name)}
                      autosize
                      minRows={2}
                      maxRows={8}
                      {...bind.text(settings, "description")}
                    />
                    {manages(account) && (
                      <Checkbox
                        label="It writes"
                        description="Correct this if the service's own hint is wrong."
                        checked={tool.writes}
                        onChange={({ target }) => settings.change({ writes: target.checked })}
                      />
                    )}
                  </Stack>
                }
              />
              {tool.warning && <Caution>{tool.warning}</Caution>}
            </Stack>
          );
        }}
      </ToolList>
    </Stack>
  );
}
