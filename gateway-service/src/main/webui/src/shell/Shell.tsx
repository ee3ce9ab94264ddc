import { AppShell, Badge, Burger, Container, Group, NavLink, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { ModalsProvider } from "@mantine/modals";
import {
  IconAppWindow,
  IconBuilding,
  IconCode,
  IconFolders,
  IconHistory,
  IconHome,
  IconInbox,
  IconPlugConnected,
  IconServer2,
  IconShieldCheck,
  IconTerminal2,
  IconTopologyStar3,
} from "@tabler/icons-react";
import { Outlet, NavLink as RouterLink, ScrollRestoration, useLocation } from "react-router";
import { api } from "../api/client";
import logo from "./logo.svg";
import { OrganizationMenu, PersonMenu } from "./Menus";
import { Outage } from "./Outage";

const AREAS = [
  { to: "/", label: "Home", Icon: IconHome },
  { to: "/servers", label: "MCP Servers", Icon: IconServer2 },
  { to: "/tasks", label: "Tasks", Icon: IconTerminal2 },
  { to: "/apps", label: "Apps", Icon: IconAppWindow },
  { to: "/runs", label: "Runs", Icon: IconHistory },
  { to: "/memory", label: "Memory", Icon: IconFolders },
  { to: "/graphs", label: "Graphs", Icon: IconTopologyStar3 },
  { to: "/connectors", label: "Connectors", Icon: IconPlugConnected },
  { to: "/guardrails", label: "Guardrails", Icon: IconShieldCheck },
  { to: "/inbox", label: "Inbox", Icon: IconInbox },
  { to: "/developers", label: "Developers", Icon: IconCode },
  { to: "/organization", label: "Organization", Icon: IconBuilding },
];

export function Shell() {
  const [opened, { toggle, close }] = useDisclosure();
  const { pathname } = useLocation();
  const unread = api.useQuery("get", "/inbox", {}, { refetchInterval: 30_000 }).data;
  return (
    <ModalsProvider>
      <a className="skip" href="#content">
        Skip to the content
      </a>
      <AppShell header={{ height: 56 }} navbar={{ width: 216, breakpoint: "sm", collapsed: { mobile: !opened } }}>
        <AppShell.Header>
          <Group h="100%" px="md" gap="xs" wrap="nowrap">
            <Burger
              opened={opened}
              onClick={toggle}
              hiddenFrom="sm"
              size="sm"
              aria-label="Navigation"
              aria-expanded={opened}
            />
            <img src={logo} alt="" width={26} height={26} />
            <Text fw={700} size="lg" w={156} visibleFrom="sm">
              qbash
            </Text>
            <OrganizationMenu />
            <PersonMenu />
          </Group>
        </AppShell.Header>
        <AppShell.Navbar p="xs" aria-label="Areas" display={{ base: opened ? "flex" : "none", sm: "flex" }}>
          {AREAS.map(({ to, label, Icon }) => (
            <NavLink
              key={to}
              component={RouterLink}
              to={to}
              label={label}
              onClick={close}
              bdrs="md"
              fw={500}
              leftSection={<Icon size={18} stroke={1.7} />}
              rightSection={
                to === "/inbox" && unread?.results.length ? (
                  <Badge variant="filled">{unread.cursor ? "99+" : unread.results.length}</Badge>
                ) : null
              }
            />
          ))}
        </AppShell.Navbar>
        <AppShell.Main id="content">
          <Container size={1280} p={{ base: "md", md: "xl" }}>
            <Outage />
            <Outlet key={pathname} />
          </Container>
        </AppShell.Main>
      </AppShell>
      <ScrollRestoration getKey={(location) => location.pathname} />
    </ModalsProvider>
  );
}
