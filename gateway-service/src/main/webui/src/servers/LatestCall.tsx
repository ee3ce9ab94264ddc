import { Group, Loader, Text } from "@mantine/core";
import { api } from "../api/client";
import { Status, Time } from "../ui/display";
import { logOf } from "./periods";

/** Without a server, it is the official one's. Null if there is none. */
export function useLatestCall(server?: string) {
  const { route, path } = logOf(server);
  return api.useQuery(
    "get",
    route,
    { params: { path, query: { limit: 1 } } },
    { select: ({ results }) => results[0] ?? null, refetchInterval: 3000 },
  ).data;
}

/** Shows whoever sets up an application that it works. */
export function LatestCall({ server }: { server?: string }) {
  const call = useLatestCall(server);
  return (
    <Group gap="xs" role="status" aria-label="The latest call" mih="1.6rem">
      {call === null && (
        <>
          <Loader size="xs" type="dots" />
          <Text c="dimmed">
            No call has arrived yet. Once you have connected, ask your assistant to use one of the tools.
          </Text>
        </>
      )}
      {call && (
        <>
          <Text>
            Latest call: <code>{call.tool}</code>, by {call.caller}, <Time at={call.started_at} />
          </Text>
          <Status of={call.status === "running" ? "handed_off" : call.status} />
        </>
      )}
    </Group>
  );
}
