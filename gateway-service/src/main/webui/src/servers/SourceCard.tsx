import { Checkbox, Group, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import type { Server, Source } from "../api/types";
import { useOffering } from "../resource/offering";
import { TakeOver } from "../resource/parts";
import { erasesDocuments, selected } from "../resource/selection";
import { type Tool, ToolSwitches } from "../resource/ToolSwitches";
import * as bind from "../ui/bind";
import { Status } from "../ui/display";
import { Expander } from "../ui/Expander";
import { type Editing, within } from "../ui/editing";
import { RemoveButton } from "../ui/fields";
import { count } from "../ui/words";
import { identify, SOURCE_KINDS } from "./sources";

interface Props {
  source: Editing<Source> & { remove: () => void };
  /** How it is, or would be, served. */
  serving: NonNullable<Server["serving"]>[number] | undefined;
}

export function SourceCard({ source, serving }: Props) {
  const { kind, name, label } = identify(source.value);
  const { operations, hidden, personal, mcp } = useOffering(kind, name);
  const served = new Map(serving?.tools.map((tool) => [tool.operation, tool.name]));
  // Whoever cannot read the source sees the tools that it served when the page was opened.
  const [savedTools, setSavedTools] = useState(serving?.tools);
  if (serving && !savedTools) {
    setSavedTools(serving.tools);
  }
  const tools: Tool[] =
    operations?.map((operation) => ({
      ...operation,
      withheld: serving?.unseen.includes(operation.name),
      namedOnly: erasesDocuments(kind, operation.name),
    })) ??
    savedTools?.map(({ operation, writes }) => ({
      name: operation,
      writes,
      namedOnly: erasesDocuments(kind, operation),
    })) ??
    [];
  const on = selected(source.value.tools, tools);

  function row(tool: Tool) {
    const rewording = within(within(source, "overrides"), tool.name);
    return {
      label: served.get(tool.name) ?? tool.name,
      beside: tool.withheld && <Status of="held_back" />,
      tool: { ...tool, description: rewording.value.description ?? tool.description },
      editor: (
        <Stack gap="xs" pl={{ sm: 50 }}>
          <TextInput label="Tool name" placeholder={tool.name} {...bind.text(rewording, "name")} />
          <Textarea
            label="Tool description"
            placeholder={tool.description}
            autosize
            minRows={2}
            maxRows={8}
            {...bind.text(rewording, "description")}
          />
        </Stack>
      ),
    };
  }

  return (
    <Expander
      title={label}
      note={[
        SOURCE_KINDS[kind],
        `${serving?.tools.length ?? tools.filter((tool) => on.has(tool.name)).length} of ${count(tools.length, "tool")}`,
        serving && kind !== "general" && `with the access of ${serving.added_by}`,
      ]
        .filter(Boolean)
        .join(" · ")}
      beside={
        <>
          {serving && serving.state !== "serving" && <Status of={serving.state} />}
          <RemoveButton label={`Remove ${label}`} onClick={source.remove} />
        </>
      }
    >
      {hidden && <Text c="dimmed">You have no access to it yourself, so you can only narrow or remove it.</Text>}
      {serving?.state === "access_lost" && !hidden && <TakeOver onClick={(added_by) => source.change({ added_by })} />}
      <Group align="flex-end">
        <TextInput label="Prefix" description="Goes before each tool's name." {...bind.text(source, "prefix")} />
        {personal && <Checkbox mb={8} label="Each caller's own account" {...bind.flag(source, "each_caller")} />}
        {mcp && <Checkbox mb={8} label="Resources" {...bind.flag(source, "resources")} />}
        {mcp && <Checkbox mb={8} label="Prompts" {...bind.flag(source, "prompts")} />}
      </Group>
      <ToolSwitches
        tools={tools}
        selection={source.value.tools}
        // A word such as "read" would also cover the tools that this person cannot see.
        onChange={(now) => source.change({ tools: operations ? now : [...selected(now, tools)] })}
        row={row}
      />
    </Expander>
  );
}
