import { Group, Radio, Select, SimpleGrid, Stack, Text } from "@mantine/core";
import { api } from "../api/client";
import { useHandles } from "../api/hooks";
import { useResources } from "../api/resources";
import type { Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { type Editing, items } from "../ui/editing";
import { RemoveButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { distinct } from "../ui/words";

const PERMISSIONS = {
  server: { connect: "Can connect", edit: "Can connect and edit" },
  task: { run: "Can run", edit: "Can run and edit" },
  folder: { read: "Can read", write: "Can read and write" },
  graph: { read: "Can read", write: "Can read, propose and review" },
  app: { use: "Can use", edit: "Can use and edit" },
  design: { use: "Can choose it", edit: "Can choose and edit it" },
  account: { use: "Can use", manage: "Can use and manage" },
  guardrail: { use: "Can attach and try" },
  project: { use: "Can use", edit: "Can use and edit" },
};

type Shared = { access?: Schemas["Access"]; owner: string; project?: string; shares?: Schemas["Shares"] };

export function Sharing({ kind, editing }: { kind: keyof typeof PERMISSIONS; editing: Editing<Shared> }) {
  const members = [...useHandles().values()];
  const groups = api.useQuery("get", "/groups").data?.groups ?? [];
  const projects = useResources("project").data ?? [];
  const { shares = [], owner, project } = editing.value;
  const permissions = Object.entries(PERMISSIONS[kind]).map(([value, label]) => ({ value, label }));
  const candidates = [
    ...members.filter((member) => member !== owner).map((member) => ({ label: member, share: { member } })),
    ...groups.map(({ name }) => ({ label: `${name} (group)`, share: { group: name } })),
  ].filter(({ label }) => !shares.some((share) => label === (share.member ?? `${share.group} (group)`)));

  function add(label: string | null) {
    const chosen = candidates.find((candidate) => candidate.label === label);
    editing.change({ shares: [...shares, { ...chosen?.share, permission: permissions[0]?.value }] });
  }

  return (
    <Section title="Who has access" description="Its owner and the administrators always do.">
      <Radio.Group aria-label="Access" {...bind.choice(editing, "access", "private")}>
        <Stack gap="xs">
          <Radio value="private" label="Private" description="Only those who are named below." />
          <Radio
            value="organization"
            label="Organization"
            description={`Every member ${permissions[0]?.label.toLowerCase()}.`}
          />
        </Stack>
      </Radio.Group>
      {items(shares, (list) => editing.change({ shares: list })).map((share) => {
        const name = share.value.member ?? `${share.value.group} (group)`;
        return (
          <Group key={name} gap="xs" maw="40rem">
            <Text flex="1 1 10rem">{name}</Text>
            <Select aria-label={`Permission of ${name}`} data={permissions} {...bind.choice(share, "permission")} />
            <RemoveButton label={`Remove ${name}`} onClick={share.remove} />
          </Group>
        );
      })}
      <SimpleGrid cols={{ base: 1, md: 3 }}>
        <Select
          key={shares.length}
          label="Share with"
          placeholder="A member or a group"
          searchable
          nothingFoundMessage="Nobody else. Add members under Organization."
          data={candidates.map(({ label }) => label)}
          value={null}
          onChange={add}
        />
        {kind !== "project" && (
          <Select
            label="Project"
            placeholder="None"
            clearable
            data={distinct(...projects.map(({ name }) => name), project)}
            {...bind.choice(editing, "project")}
          />
        )}
        <Select label="Owner" searchable data={distinct(owner, ...members)} {...bind.choice(editing, "owner")} />
      </SimpleGrid>
    </Section>
  );
}
