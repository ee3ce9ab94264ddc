import { Anchor, Select, Stack, Switch } from "@mantine/core";
import { Link } from "react-router";
import { client } from "../api/client";
import { useAction } from "../api/hooks";
import { deleteResource, useResources } from "../api/resources";
import type { Folder } from "../api/types";
import { ModelSelect } from "../resource/ModelSelect";
import { DeleteSection, NameFields, UsedBy } from "../resource/parts";
import * as bind from "../ui/bind";
import { confirm } from "../ui/dialogs";
import { Output } from "../ui/display";
import type { Editing } from "../ui/editing";
import { Section } from "../ui/Page";
import { options } from "../ui/words";

const LANGUAGES = options<NonNullable<Folder["language"]>>([
  "danish",
  "dutch",
  "english",
  "finnish",
  "french",
  "german",
  "hungarian",
  "italian",
  "norwegian",
  "portuguese",
  "russian",
  "spanish",
  "swedish",
]);

export function Searchable({ editing }: { editing: Editing<{ searchable_by_ai?: boolean }> }) {
  return (
    <Switch
      label="Searchable by AI"
      description="Its documents are also found by what they mean, once they are indexed."
      {...bind.flag(editing, "searchable_by_ai")}
    />
  );
}

export function FolderSettings({ folder, editing }: { folder: Folder; editing: Editing<Folder> }) {
  return (
    <>
      <Section title="General">
        <Stack maw="36rem">
          <NameFields editing={editing} hint="It is added to the descriptions of the folder's tools." />
          <Searchable editing={editing} />
          <Select
            label="Language"
            description="A search for a word also finds its other forms in this language."
            allowDeselect={false}
            data={LANGUAGES}
            {...bind.choice(editing, "language", "english")}
          />
          <ModelSelect editing={editing} description="Rewrites its sentences as propositions that stand alone." />
        </Stack>
      </Section>
      <MemoryConnection folder={folder} />
      <UsedBy resource={folder} />
      <DeleteSection
        kind="folder"
        resource={folder}
        list="/memory"
        consequence="All its documents are erased, with their history."
      />
    </>
  );
}

function MemoryConnection({ folder }: { folder: Folder }) {
  const servers = useResources("server").data;
  const connections =
    servers?.filter((server) => server.type === "memory" && folder.used_by?.some(({ id }) => id === server.id)) ?? [];
  const enable = useAction(() =>
    client.POST("/servers", { body: { name: folder.name, type: "memory", sources: [{ folder: folder.name }] } }),
  );
  const disable = () =>
    confirm(
      "Remove its Memory connection?",
      "Its clients are cut off and its tokens end. The documents stay.",
      "Remove",
      () => Promise.all(connections.map(({ id }) => deleteResource("server", id, false))),
    );
  return (
    <Section title="Memory connection">
      <Switch
        label="Enable External MCP Servers"
        description="Gives this folder an MCP address and tokens of its own."
        disabled={!servers || enable.isPending}
        checked={connections.length > 0}
        onChange={({ target }) => (target.checked ? enable.mutate() : disable())}
      />
      {connections.map((server) => (
        <Stack key={server.id} gap="xs">
          <Output label="Server address" value={server.url} />
          <Anchor component={Link} to={`/servers/${server.id}?tab=connect`}>
            Connect an application
          </Anchor>
        </Stack>
      ))}
    </Section>
  );
}
