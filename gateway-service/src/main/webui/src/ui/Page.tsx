import { Anchor, Box, Group, Paper, Stack, Tabs, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconChevronLeft } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Link, useSearchParams } from "react-router";
import { queries } from "../api/client";

interface Heading {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({
  title,
  description,
  actions,
  children,
  back,
  badges,
}: Heading & { back?: [label: string, to: string]; badges?: ReactNode }) {
  useDocumentTitle(`${title} · qbash`);
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="flex-end">
        <Stack gap={4} flex="1 1 20rem" miw={0} align="flex-start">
          {back && (
            <Anchor component={Link} to={back[1]} c="dimmed" display="flex" style={{ alignItems: "center" }}>
              <IconChevronLeft size={14} /> {back[0]}
            </Anchor>
          )}
          <Group gap="sm">
            <Title>{title}</Title>
            {badges}
          </Group>
          {description && (
            <Text c="dimmed" maw="48rem" lineClamp={3}>
              {description}
            </Text>
          )}
        </Stack>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

export function Section({ title, description, actions, children }: Heading) {
  return (
    <Paper component="section" aria-label={title} withBorder p={{ base: "md", sm: "lg" }} miw={0}>
      <Stack>
        <Group justify="space-between" align="flex-start">
          <Box flex="1 1 14rem" miw={0}>
            <Title order={2}>{title}</Title>
            {description && <Text c="dimmed">{description}</Text>}
          </Box>
          {actions && <Group gap="xs">{actions}</Group>}
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}

type Panels = Record<string, ReactNode | false>;

interface TabProps {
  /** By label. One that is false is left out. */
  panels: Panels;
  chosen?: string | null;
  onChoose?: (tab: string) => void;
  variant?: "pills";
  /** What `chosen` and `onChoose` call the tab with a label. */
  idOf?: (label: string) => string;
}

const hyphenated = (label: string) => label.toLowerCase().replaceAll(" ", "-");

/** A panel is made when it is first shown, and then kept, with whatever was typed or shown in it. */
export function TabSet({ panels, chosen, onChoose, variant, idOf = hyphenated }: TabProps) {
  const tabs = Object.entries(panels)
    .filter(([, panel]) => panel)
    .map(([label, panel]) => ({ value: idOf(label), label, panel }));
  const [own, setOwn] = useState(chosen);
  const [visited, setVisited] = useState<unknown[]>([]);
  const value = (tabs.find((tab) => tab.value === (onChoose ? chosen : own)) ?? tabs[0])?.value;
  if (!visited.includes(value)) {
    setVisited([...visited, value]);
  }
  return (
    <Tabs
      value={value}
      onChange={(tab) => (onChoose ?? setOwn)(tab ?? "")}
      keepMountedMode="display-none"
      variant={variant}
    >
      <Tabs.List className={variant ? undefined : "tabs"}>
        {tabs.map((tab) => (
          <Tabs.Tab key={tab.value} value={tab.value}>
            {tab.label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map((tab) => (
        <Tabs.Panel key={tab.value} value={tab.value} pt={variant ? "sm" : "lg"}>
          <Stack gap="lg">{visited.includes(tab.value) && tab.panel}</Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

/** The chosen tab is in the address, so that it can be linked to. */
export function PageTabs({ panels }: { panels: Panels }) {
  const [query, setQuery] = useSearchParams();
  function choose(tab: string) {
    setQuery({ ...Object.fromEntries(query), tab }, { replace: true });
    // A panel that was kept would show what it read before.
    queries.invalidateQueries();
  }

  return <TabSet panels={panels} chosen={query.get("tab")} onChoose={choose} />;
}
