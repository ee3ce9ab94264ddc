import { Anchor, Button, Group, Text } from "@mantine/core";
import { Link, useNavigate } from "react-router";
import { client, data } from "../api/client";
import type { Schemas } from "../api/types";
import { NameFields, visibility } from "../resource/parts";
import { ResourceTable } from "../resource/ResourceTable";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Named } from "../ui/display";
import { useFields } from "../ui/editing";
import { AddButton } from "../ui/fields";
import { Page, PageTabs } from "../ui/Page";
import { matches } from "../ui/words";

const FIRST_PAGE = "<h1>New app</h1>\n";

export function AppsPage() {
  return (
    <Page
      title="Apps"
      description="Small pages for the team, with tasks behind them. Each opens in a browser, and in any assistant that shows MCP Apps."
      actions={
        <>
          <Button variant="default" onClick={() => openDialog("New app", <NewApp />)}>
            New app
          </Button>
          <Button component={Link} to="/apps/build">
            Build an app
          </Button>
        </>
      }
    >
      <PageTabs
        panels={{
          Apps: (
            <ResourceTable
              kind="app"
              shows={(app, search) => matches(search, app.name, app.description)}
              advice="Choose Build an app, and describe it."
              columns={{
                Name: (app) => <Named name={app.name} note={app.description} to={`/apps/${app.id}`} />,
                Address: (app) => (app.revision ? <Anchor href={app.url}>/apps/{app.slug}</Anchor> : "Not published"),
                Access: visibility,
                Owner: (app) => app.owner,
              }}
            />
          ),
          "Design systems": <Designs />,
        }}
      />
    </Page>
  );
}

function NewApp() {
  const navigate = useNavigate();
  const form = useFields<Schemas["NewApp"]>({ name: "", html: FIRST_PAGE });
  const create = async () => navigate(`/apps/${(await data(client.POST("/apps", { body: form.value }))).id}`);
  return (
    <DialogForm verb="Create" submit={create}>
      <NameFields editing={form} />
    </DialogForm>
  );
}

function Designs() {
  return (
    <>
      <Group justify="space-between">
        <Text c="dimmed">Every app can have plain, compact or soft. Add your own as CSS that goes after plain.</Text>
        <AddButton onClick={() => openDialog("New design system", <NewDesign />)}>New design system</AddButton>
      </Group>
      <ResourceTable
        kind="design"
        shows={(design, search) => matches(search, design.name, design.description)}
        advice="Choose New design system."
        columns={{
          Name: (design) => <Named name={design.name} note={design.description} to={`/designs/${design.id}`} />,
          Access: visibility,
          Owner: (design) => design.owner,
        }}
      />
    </>
  );
}

function NewDesign() {
  const navigate = useNavigate();
  const form = useFields<Schemas["NewDesign"]>({
    name: "",
    css: ":root {\n  --accent: light-dark(#7a2fb8, #d0a5f5);\n}\n",
  });
  const create = async () => navigate(`/designs/${(await data(client.POST("/designs", { body: form.value }))).id}`);
  return (
    <DialogForm verb="Create" submit={create}>
      <NameFields editing={form} />
    </DialogForm>
  );
}
