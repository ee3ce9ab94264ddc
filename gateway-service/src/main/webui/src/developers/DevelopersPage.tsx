import { Stack, Text } from "@mantine/core";
import { session } from "../api/session";
import { SHOWN_ONCE, TokenForm, TokenTable } from "../resource/Tokens";
import { openDialog, showOnce } from "../ui/dialogs";
import { Output } from "../ui/display";
import { AddButton } from "../ui/fields";
import { Page, PageTabs, Section } from "../ui/Page";
import { ApiReference } from "./ApiReference";
import { Connections } from "./Connections";

const SERVERS = [
  {
    name: "agent-builder",
    path: "/agent-builder/mcp",
    does: "Build and manage tasks, agents, connections and secrets.",
  },
  {
    name: "knowledge",
    path: "/agent-builder/knowledge/mcp",
    does: "Manage folders, import into them and search them.",
  },
  {
    name: "agent-executor",
    path: "/agent-executor/v1/mcp",
    does: "Start and follow agents, and answer their questions.",
  },
  {
    name: "app-builder",
    path: "/app-builder/api/v1/mcp",
    does: "Plan, build and publish apps. Its key needs only the scope Build apps.",
  },
];

export function DevelopersPage() {
  return (
    <Page title="Developers" description="Ways in for your own code and your coding agents.">
      <PageTabs
        panels={{ Connections: <Connections />, "Platform keys": <Keys />, "API reference": <ApiReference /> }}
      />
    </Page>
  );
}

function Keys() {
  // It starts with the scopes that the commands below need.
  const create = () =>
    openDialog(
      "New platform key",
      <TokenForm
        scopes={["mcp:tools:call", "api:write", "apps:build"]}
        onDone={(key) => showOnce("Your platform key", key, SHOWN_ONCE)}
      />,
    );
  return (
    <>
      <Section
        title="Platform keys"
        description="A key opens the API and your servers, with no more than its owner's access."
        actions={<AddButton onClick={create}>New key</AddButton>}
      >
        <TokenTable
          label="Platform keys"
          only={(token) => !token.server}
          advice="Make one for the command line, a script or a coding agent."
        />
      </Section>
      <Section title="Build from your IDE" description="These narrower MCP servers take a platform key.">
        {SERVERS.map(({ name, path, does }) => (
          <Stack key={name} gap={4}>
            <Text>{does}</Text>
            <Output
              label={`Command for ${name}`}
              value={`claude mcp add --transport http ${name} ${session.public_url}${path} --header "x-platform-key: $QBASH_TOKEN"`}
            />
          </Stack>
        ))}
      </Section>
    </>
  );
}
