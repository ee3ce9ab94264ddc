import { Button, Loader, Stack, Text } from "@mantine/core";
import { useEffect } from "react";
import { client, data } from "../api/client";
import { useResource } from "../api/resources";
import type { Account } from "../api/types";
import { Caution } from "../ui/states";

export const connect = (account: string) =>
  data(client.POST("/accounts/{account}/connect", { params: { path: { account } } }));

/** Waits while a person signs the account in at its upstream. */
export function Authorize({ account, onDone, onBack }: { account: Account; onDone: () => void; onBack: () => void }) {
  const { data: now, isFetchedAfterMount } = useResource("account", account.id, 1000);
  const connected = isFetchedAfterMount && now?.state === "connected";
  useEffect(() => {
    if (connected) {
      onDone();
    }
  }, [connected, onDone]);
  return (
    <Stack align="center" ta="center" py="lg" gap="xs" role="status">
      <Loader type="dots" />
      <Text fw={600} size="md">
        Waiting for authorization
      </Text>
      <Text c="dimmed">Sign in to {account.name} in the window that opens. This goes on by itself afterwards.</Text>
      <Button mt="xs" onClick={() => window.open(account.connect_url, "_blank", "popup,noopener,width=640,height=760")}>
        Connect to authorize
      </Button>
      {now?.problem && <Caution>{now.problem}</Caution>}
      <Text c="dimmed" mt="md">
        If the service takes an API key instead of a sign-in, or the sign-in was refused, change the connection.
      </Text>
      <Button variant="default" onClick={onBack}>
        Change the connection
      </Button>
    </Stack>
  );
}
