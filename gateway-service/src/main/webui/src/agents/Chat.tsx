import { Grid, NavLink, Stack } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import { client, data } from "../api/client";
import { usePages } from "../api/hooks";
import type { Task, Values } from "../api/types";
import { More } from "../ui/DataTable";
import { confirm } from "../ui/dialogs";
import { Time } from "../ui/display";
import { AddButton, RemoveButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { Loaded } from "../ui/states";
import { Composer } from "./Composer";
import { Exchange, isGoing } from "./Exchange";

const REFRESH_MS = 400;

export function Chat({ agent }: { agent: Task }) {
  const [address, setAddress] = useSearchParams();
  const chosen = address.get("conversation") ?? undefined;
  const open = (conversation?: string) =>
    setAddress({ tab: "chat", ...(conversation && { conversation }) }, { replace: true });
  const past = usePages(["conversations", agent.id], (cursor) =>
    client.GET("/tasks/{task}/conversations", { params: { path: { task: agent.id }, query: { cursor, limit: 30 } } }),
  );
  const remove = (conversation: string) =>
    confirm("Delete this conversation?", "The agent's notes about you stay.", "Delete", async () => {
      await client.DELETE("/conversations/{conversation}", { params: { path: { conversation } } });
      open();
    });
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 3 }}>
        <Stack gap={4} component="nav" aria-label="Your conversations">
          <AddButton onClick={() => open()}>New conversation</AddButton>
          {past.data?.map(({ conversation_id, title, updated_at }) => (
            <NavLink
              key={conversation_id}
              component="button"
              bdrs="md"
              noWrap
              label={title || "Untitled"}
              description={<Time at={updated_at} />}
              active={conversation_id === chosen}
              onClick={() => open(conversation_id)}
            />
          ))}
          <More query={past} />
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 9 }}>
        <Section
          title={past.data?.find(({ conversation_id }) => conversation_id === chosen)?.title || "New conversation"}
          actions={chosen && <RemoveButton label="Delete this conversation" onClick={() => remove(chosen)} />}
        >
          <Thread key={chosen} agent={agent} conversation={chosen} onBegun={open} />
        </Section>
      </Grid.Col>
    </Grid>
  );
}

function Thread({
  agent,
  conversation,
  onBegun,
}: {
  agent: Task;
  conversation?: string;
  onBegun: (id?: string) => void;
}) {
  const turns = useInfiniteQuery({
    queryKey: ["turns", conversation],
    enabled: conversation !== undefined,
    queryFn: ({ pageParam: cursor }) =>
      data(
        client.GET("/conversations/{conversation}/turns", {
          params: { path: { conversation: conversation ?? "" }, query: { cursor, limit: 20 } },
        }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (last) => last.cursor,
    select: ({ pages }) => pages.flatMap((page) => page.results).toReversed(),
    refetchInterval: ({ state }) => isGoing(state.data?.pages[0]?.results[0]) && REFRESH_MS,
  });
  async function send(inputs: Values) {
    const run = await data(
      client.POST("/tasks/{task}/runs", {
        params: { path: { task: agent.id } },
        body: { inputs: { ...inputs, conversation_id: conversation } },
      }),
    );
    onBegun(run.conversation_id);
  }
  return (
    <>
      {conversation && (
        <Loaded query={turns}>
          {(list) => (
            <Stack gap="sm" role="log" aria-label="Messages">
              <More query={turns} />
              {list.map((turn) => (
                <Exchange key={turn.execution_id} turn={turn} />
              ))}
            </Stack>
          )}
        </Loaded>
      )}
      <Composer inputs={agent.inputs ?? []} busy={isGoing(turns.data?.at(-1))} onSend={send} />
    </>
  );
}
