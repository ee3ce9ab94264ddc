import { Badge, MultiSelect, Stack, Switch } from "@mantine/core";
import { useParams } from "react-router";
import { api } from "../api/client";
import { edits, manages, useResource, useResources } from "../api/resources";
import type { Graph } from "../api/types";
import { ModelSelect } from "../resource/ModelSelect";
import { DeleteSection, NameFields, UsedBy, useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import type { Editing } from "../ui/editing";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Caution, Loaded } from "../ui/states";
import { count, distinct } from "../ui/words";
import { Explorer } from "./Explorer";
import { ReviewQueue } from "./ReviewQueue";
import { SchemaFields } from "./SchemaFields";

export function GraphPage() {
  return <Loaded query={useResource("graph", useParams().id)}>{(graph) => <Opened graph={graph} />}</Loaded>;
}

function Opened({ graph }: { graph: Graph }) {
  const draft = useResourceDraft("graph", graph);
  const status = api.useQuery(
    "get",
    "/graphs/{graph}/status",
    { params: { path: { graph: graph.id } } },
    { refetchInterval: 10_000 },
  ).data;
  return (
    <Page
      title={graph.name}
      description={graph.description}
      back={["Graphs", "/graphs"]}
      badges={
        status && (
          <>
            {status.proposed > 0 && <Badge color="yellow">{status.proposed} to review</Badge>}
            {status.flagged > 0 && <Badge color="yellow">{status.flagged} flagged</Badge>}
            {status.unread_documents > 0 && (
              <Badge color="gray">{count(status.unread_documents, "document")} to read</Badge>
            )}
          </>
        )
      }
    >
      {status?.model_error && <Caution>{status.model_error}</Caution>}
      <PageTabs
        panels={{
          Review: edits(graph) && <ReviewQueue graph={graph} />,
          Explore: <Explorer graph={graph} />,
          Schema: manages(graph) && <SchemaFields editing={draft} />,
          Access: manages(graph) && <Sharing kind="graph" editing={draft} />,
          Settings: manages(graph) && <Settings graph={graph} editing={draft} />,
        }}
      />
      <SaveBar draft={draft} />
    </Page>
  );
}

function Settings({ graph, editing }: { graph: Graph; editing: Editing<Graph> }) {
  const chosen = editing.value.folders?.map((folder) => (typeof folder === "string" ? folder : folder.name)) ?? [];
  const folders = useResources("folder").data?.map(({ name }) => name) ?? [];
  return (
    <>
      <Section title="General">
        <Stack maw="36rem">
          <NameFields editing={editing} hint="It is added to the descriptions of the graph's tools." />
          <Switch
            label="A person accepts each fact"
            description="Without this, whatever is proposed counts at once."
            checked={editing.value.review !== false}
            onChange={({ target }) => editing.change({ review: target.checked })}
          />
          <MultiSelect
            label="Folders"
            description="Facts may cite their documents. Everyone who can read the graph sees the cited passages."
            data={distinct(...folders, ...chosen)}
            value={chosen}
            onChange={(names) => editing.change({ folders: names })}
          />
          <ModelSelect editing={editing} description="Reads the folders, and proposes the facts that it finds." />
        </Stack>
      </Section>
      <UsedBy resource={graph} />
      <DeleteSection kind="graph" resource={graph} list="/graphs" consequence="All its facts are erased." />
    </>
  );
}
