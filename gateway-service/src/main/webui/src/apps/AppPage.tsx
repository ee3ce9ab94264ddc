import type { App } from "../api/types";
import { AppBuilder } from "./AppBuilder";
import { AppDraftNotice } from "./AppRevisions";
import { AppFields } from "./AppFields";
import { AppFrame } from "./AppFrame";
import { AppRevisions } from "./AppRevisions";
import { Button } from "@mantine/core";
import { Caution } from "../ui/states";
import { CodeEditor } from "../ui/CodeEditor";
import { DeleteSection } from "../resource/parts";
import type { Editing } from "../ui/editing";
import { Loaded } from "../ui/states";
import { Logs } from "../servers/Logs";
import { NameFields } from "../resource/parts";
import { Page } from "../ui/Page";
import { PageTabs } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Section } from "../ui/Page";
import { Select } from "@mantine/core";
import { Sharing } from "../resource/Sharing";
import { SimpleGrid } from "@mantine/core";
import { Stack } from "@mantine/core";
import { Status } from "../ui/display";
import { Text } from "@mantine/core";
import { TextInput } from "@mantine/core";
import { UsedBy } from "../resource/parts";
import { client } from "../api/client";
import { data } from "../api/client";
import { edits } from "../api/resources";
import { manages } from "../api/resources";
import { saveAs } from "../api/files";
import { saveInParts } from "../api/resources";
import { useAction } from "../api/hooks";
import { useDraft } from "../ui/draft";
import { useParams } from "react-router";
import { useQuery } from "@tanstack/react-query";
import { useResource } from "../api/resources";
import { useResources } from "../api/resources";
import { html } from "@codemirror/lang-html";

const HTML = html();
const VERSIONED = ["html", "design", "collections", "uses", "tools"];

export function AppPage() {
  return <Loaded query={useResource("app", useParams().id)}>{(app) => <Opened app={app} />}</Loaded>;
}

function Opened({ app }: { app: App }) {
  const draft = useDraft<App>({ ...app, ...app.draft }, (changes, version) => saveInParts("app", app.id, changes, version, (key) => VERSIONED.includes(key)));
  return (
    <Page title={app.name} description={app.description} back={["Apps", "/apps"]} badges={!app.revision && <Status of="draft" />}
      actions={app.revision && <Button component="a" href={app.url} variant="default">Open</Button>}>
      {app.draft_revision && <AppDraftNotice app={app} revision={app.draft_revision} unsaved={draft.dirty} />}
      <PageTabs panels={{
        Page: edits(app) && (
          <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
            <CodeEditor label="HTML" language={HTML} value={draft.value.html ?? ""} onChange={(text) => draft.change({ html: text })} />
            <AppPreview app={app} />
          </SimpleGrid>
        ),
        Builder: edits(app) && (
          <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
            <AppBuilder app={app.id} blocked={draft.dirty} />
            <AppPreview app={app} />
          </SimpleGrid>
        ),
        "Data and tools": edits(app) && <AppFields editing={draft} />,
        Revisions: edits(app) && <AppRevisions app={app} />,
        Logs: <Logs server={app} />,
        Access: manages(app) && <Sharing kind="app" editing={draft} />,
        Settings: edits(app) && <AppSettings app={app} editing={draft} />,
      }} />
      <SaveBar draft={draft} />
    </Page>
  );
}

function AppPreview({ app }: { app: App }) {
  const page = useQuery({
    queryKey: ["app page", app.id, app.version],
    queryFn: () => data(client.GET("/apps/{app}/page", { params: { path: { app: app.id }, query: { draft: true } } })),
  });
  return (
    <Stack gap="xs">
      <Loaded query={page}>{(loaded) => <AppFrame key={app.version} page={loaded} draft height="32rem" />}</Loaded>
      <Text c="dimmed">This is what was last saved. Its calls and its records are real.</Text>
      {app.page_errors?.map((error) => <Caution key={error}>The page threw: {error}</Caution>)}
    </Stack>
  );
}

function AppSettings({ app, editing }: { app: App; editing: Editing<App> }) {
  const own = useResources("design").data?.map(({ name }) => name) ?? [];
  const download = useAction(async () => {
    const bundle = await data(client.GET("/apps/{app}/export", { params: { path: { app: app.id } } }));
    saveAs(`${app.slug}.json`, JSON.stringify(bundle, null, 2));
  });
  return (
    <>
      <Section title="General">
        <Stack maw="36rem">
          <NameFields editing={editing} />
          <TextInput label="Slug" description="The last part of its address." disabled={!manages(app)} {...bind.text(editing, "slug")} />
          <Select label="Design system" data={[...new Set(["plain", "compact", "soft", ...own, editing.value.design ?? "plain"])]} {...bind.choice(editing, "design", "plain")} />
        </Stack>
      </Section>
      <Section title="Export" description="One file with it and all that it uses, but no records or credentials. Import it under Tasks."
        actions={<Button variant="default" loading={download.isPending} onClick={() => download.mutate()}>Export</Button>} />
      {manages(app) && (<>
        <UsedBy resource={app} />
        <DeleteSection kind="app" resource={app} list="/apps" consequence="All its records go with it. Its tasks stay." />
      </>)}
    </>
  );
}
