import { Button } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useNavigate } from "react-router";
import { client, data } from "../api/client";
import type { Schemas } from "../api/types";
import { NameFields, visibility } from "../resource/parts";
import { ResourceTable } from "../resource/ResourceTable";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Named } from "../ui/display";
import { useFields } from "../ui/editing";
import { Page } from "../ui/Page";
import { matches } from "../ui/words";

export function GraphsPage() {
  return (
    <Page
      title="Graphs"
      description="Facts about people, companies or anything else, which count once a person has accepted them."
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => openDialog("New graph", <NewGraph />)}>
          New graph
        </Button>
      }
    >
      <ResourceTable
        kind="graph"
        shows={(graph, search) => matches(search, graph.name, graph.description)}
        advice="Choose New graph, and then say which entities and relations it has."
        columns={{
          Name: (graph) => <Named name={graph.name} note={graph.description} to={`/graphs/${graph.id}`} />,
          Entities: (graph) => Object.keys(graph.entities ?? {}).join(", "),
          Access: visibility,
          Owner: (graph) => graph.owner,
        }}
      />
    </Page>
  );
}

function NewGraph() {
  const navigate = useNavigate();
  const form = useFields<Schemas["NewGraph"]>({ name: "" });
  const create = async () =>
    navigate(`/graphs/${(await data(client.POST("/graphs", { body: form.value }))).id}?tab=schema`);
  return (
    <DialogForm verb="Create" submit={create}>
      <NameFields editing={form} hint="It is added to the descriptions of the graph's tools." />
    </DialogForm>
  );
}
