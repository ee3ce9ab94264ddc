import { Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { client, data } from "../api/client";
import type { Schemas, Values } from "../api/types";
import { InputFields } from "../resource/InputFields";
import { inputsOf } from "../resource/inputs";
import { Effect, ToolList } from "../resource/ToolSwitches";
import { CallView, hasView, ResultView } from "../runs/AppView";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Output, Status } from "../ui/display";
import { useFields } from "../ui/editing";
import { Section } from "../ui/Page";
import { Caution, Empty, Loaded } from "../ui/states";
import { count } from "../ui/words";

type Listed = Schemas["ListedTool"] & { writes: boolean };

/** Without a server, it is of the official one. */
export function Preview({ server }: { server?: string }) {
  const [view, setView] = useState("List");
  const preview = useQuery({
    queryKey: ["preview", server],
    queryFn: () =>
      data(
        server
          ? client.GET("/servers/{server}/preview", { params: { path: { server } } })
          : client.GET("/official-server/preview"),
      ),
  });
  return (
    <Loaded query={preview}>
      {({ tools, instructions }) => (
        <Section
          title="Preview"
          description={`${count(tools.length, "tool")}, as your own client receives them.`}
          actions={
            <SegmentedControl aria-label="View" size="xs" data={["List", "JSON"]} value={view} onChange={setView} />
          }
        >
          {tools.length === 0 && <Empty title="It serves no tools" text="An editor can add some on Package." />}
          {view === "JSON" ? (
            <Output label="Tool definitions" value={{ instructions, tools }} />
          ) : (
            <ToolList tools={tools.map((tool) => ({ ...tool, writes: tool.annotations?.readOnlyHint !== true }))}>
              {(tool) => <ListedTool tool={tool} server={server} />}
            </ToolList>
          )}
        </Section>
      )}
    </Loaded>
  );
}

function ListedTool({ tool, server }: { tool: Listed; server?: string }) {
  const inputs = inputsOf(tool.inputSchema).map(({ name, required }) => (required ? name : `${name}?`));
  return (
    <Group align="flex-start" gap="xs">
      <Stack gap={2} flex="1 1 16rem" miw={0}>
        <Text ff="monospace" fz="0.82rem">
          <b>{tool.name}</b>
          <Text span inherit c="dimmed">
            ({inputs.join(", ")})
          </Text>
        </Text>
        <Text c="dimmed" lineClamp={3}>
          {tool.description}
        </Text>
      </Stack>
      <Group gap="xs">
        <Effect writes={tool.writes} />
        <Button
          variant="default"
          size="xs"
          aria-label={`Try ${tool.name}`}
          onClick={() => openDialog(`Try ${tool.name}`, <Trial tool={tool} server={server} />, "lg")}
        >
          Try
        </Button>
      </Group>
    </Group>
  );
}

/** A call that is held or slow answers with an execution id and a status, in place of its result. */
function unfinishedStatus({ content }: Schemas["ToolResult"]): string | undefined {
  try {
    const { execution_id, poll_interval_seconds, status } = JSON.parse(String(content?.[0]?.text));
    return execution_id && poll_interval_seconds ? status : undefined;
  } catch {
    return undefined;
  }
}

function Outcome({ result }: { result: Schemas["ToolResult"] }) {
  const status = result.isError ? "error" : (unfinishedStatus(result) ?? "success");
  return (
    <Group gap="xs">
      <Status of={status} />
      {status === "awaiting_approval" && <Text c="dimmed">The call has not been made. It waits in the Inbox.</Text>}
    </Group>
  );
}

function Trial({ tool, server }: { tool: Listed; server?: string }) {
  const form = useFields<Values>({});
  const [result, setResult] = useState<Schemas["ToolResult"]>();
  const body = { arguments: form.value };
  const call = () =>
    data(
      server
        ? client.POST("/servers/{server}/tools/{tool}/calls", { params: { path: { server, tool: tool.name } }, body })
        : client.POST("/official-server/tools/{tool}/calls", { params: { path: { tool: tool.name } }, body }),
    );
  return (
    <Stack>
      <DialogForm verb="Call" submit={call} onDone={setResult}>
        <Text c="dimmed">{tool.description}</Text>
        {tool.writes && <Caution>This is a real call, and the tool may write.</Caution>}
        <InputFields inputs={inputsOf(tool.inputSchema)} editing={form} />
      </DialogForm>
      {result && (
        <Stack gap="xs" role="status">
          <Outcome result={result} />
          {server && hasView(tool._meta) && !result.isError ? (
            <CallView
              key={JSON.stringify(result)}
              server={server}
              tool={tool.name}
              inputs={form.value}
              result={result}
            />
          ) : (
            <ResultView key={JSON.stringify(result)} name={tool.name} result={result} />
          )}
          <Output
            label="Result"
            value={result.content
              ?.map((block) => (block.type === "text" ? block.text : JSON.stringify(block, null, 2)))
              .join("\n\n")}
          />
        </Stack>
      )}
    </Stack>
  );
}
