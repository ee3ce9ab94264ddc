import { SimpleGrid, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { api } from "../api/client";
import { useMe } from "../api/hooks";
import { session } from "../api/session";
import { Connect } from "../servers/Connect";
import { useLatestCall } from "../servers/LatestCall";
import { Page, Section } from "../ui/Page";
import { Attention } from "./Attention";

const BEGINNINGS = [
  { to: "/tasks", name: "Bring a script", text: "Turn Python into a tool, or run it on a schedule." },
  { to: "/connectors", name: "Add a connector", text: "An MCP server, an API, a database, or your mcp.json." },
  { to: "/memory", name: "Add documents", text: "Import files, or sync a wiki, for assistants to search." },
  { to: "/servers/new", name: "Make a server", text: "Put the tools that you choose behind one address." },
];

/** Whether this person had yet to reach an assistant when the page was opened. The steps then stay, to show the call arriving. */
function useIsNew(): boolean | undefined {
  const call = useLatestCall();
  const { handle } = useMe();
  const tokens = api.useQuery("get", "/tokens").data?.results;
  const [isNew, setIsNew] = useState<boolean>();
  if (isNew === undefined && call !== undefined && tokens && handle) {
    setIsNew(call === null && !tokens.some(({ server, owner }) => server && owner === handle));
  }
  return isNew;
}

export function HomePage() {
  const isNew = useIsNew();
  return (
    <Page
      title="Home"
      description={
        isNew && "Begin by connecting your assistant. Then ask it: “Write a qbash task that says hello, and run it.”"
      }
    >
      {isNew && <Connect name="qbash" url={`${session.public_url}/mcp`} />}
      <Attention />
      <Section title="Add something">
        <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }} spacing="xs">
          {BEGINNINGS.map(({ to, name, text }) => (
            <Link key={to} to={to} className="choice">
              <Text fw={600}>{name}</Text>
              <Text c="dimmed">{text}</Text>
            </Link>
          ))}
        </SimpleGrid>
      </Section>
    </Page>
  );
}
