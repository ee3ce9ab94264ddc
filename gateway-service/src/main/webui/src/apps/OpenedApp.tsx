import { Anchor, Button, Group, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useParams } from "react-router";
import { api } from "../api/client";
import { session, switchOrganization } from "../api/session";
import { Loaded } from "../ui/states";
import { AppFrame } from "./AppFrame";

/** An app at its own address. */
export function OpenedApp() {
  const params = { path: { app: useParams().slug ?? "" } };
  const page = api.useQuery("get", "/apps/{app}/page", { params }, { staleTime: "static" });
  const others = session.organizations.filter(({ id }) => id !== session.organization_id);
  useDocumentTitle(page.data?.name ?? "qbash");
  return (
    <Stack component="main" gap="xs" p="xs" h="100dvh">
      <Group justify="space-between">
        <Title fz="sm">{page.data?.name ?? "App"}</Title>
        <Anchor href="/console/apps" fz="sm">
          All apps
        </Anchor>
      </Group>
      <Loaded query={page}>{(loaded) => <AppFrame page={loaded} height="100%" />}</Loaded>
      {page.error &&
        others.map(({ id, name }) => (
          <Button key={id} variant="default" w="fit-content" onClick={() => switchOrganization(id, location.pathname)}>
            Look in {name}
          </Button>
        ))}
    </Stack>
  );
}
