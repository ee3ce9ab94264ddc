import { html } from "@codemirror/lang-html";
import { Button, Select, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { client, data } from "../api/client";
import { saveAs } from "../api/files";
import { useAction } from "../api/hooks";
import { edits, manages, saveInParts, useResource, useResources } from "../api/resources";
import type { App } from "../api/types";
import { DeleteSection, NameFields, UsedBy } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { Logs } from "../servers/Logs";
import * as bind from "../ui/bind";
import { CodeEditor } from "../ui/CodeEditor";
import { Status } from "../ui/display";
import { useDraft } from "../ui/draft";
import type { Editing } from "../ui/editing";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Caution, Loaded } from "../ui/states";
import { AppBuilder } from "./AppBuilder";
import { AppFields } from "./AppFields";
import { AppFrame } from "./AppFrame";
import { AppDraftNotice, AppRevisions } from "./AppRevisions";

const HTML = html();
const VERSIONED = ["html", "design", "collections", "uses", "tools"];

export function AppPage() {
  return <Loaded query={useResource("app", useParams().id)}>{(app) => <Opened app={app} />}</Loaded>;
}

function Opened({ app }: { app: App }) {
  const draft = useDraft<App>({ ...app, ...app.draft }, (changes, version) =>
    saveInParts("app", app.id, changes, version, (key) => VERSIONED.includes(key)),
  );
  return (
    <Page
      title={app.name}
      description={app.description}
      back={["Apps", "/apps"]}
      badges={!app.revision && <Status of="draft" />}
      actions={
        app.revision && (
          <Button component="a" href={app.url} variant="default">
            Open
          </Button>
        )
      }
    >
      {app.draft_revision && <AppDraftNotice app={app} revision={app.draft_revision} unsaved={draft.dirty} />}
      <PageTabs
        panels={{
          Page: edits(app) && (
            <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
              <CodeEditor
                label="HTML"
                language={HTML}
                value={draft.value.html ?? ""}
                onChange={(text) => draft.change({ html: text })}
              />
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
          Revisions: edits(app) && <AppRevisions app={app} draft={draft} />,
          Logs: <Logs server={app} />,
          Access: manages(app) && <Sharing kind="app" editing={draft} />,
          Settings: edits(app) && <AppSettings app={app} editing={draft} />,
        }}
      />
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
      {app.page_errors?.map((error) => (
        <Caution key={error}>The page threw: {error}</Caution>
      ))}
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
          <TextInput
            label="Slug"
            description="The last part of its address."
            disabled={!manages(app)}
            {...bind.text(editing, "slug")}
          />
          <Select
            label="Design system"
            data={[...new Set(["plain", "compact", "soft", ...own, editing.value.design ?? "plain"])]}
            {...bind.choice(editing, "design", "plain")}
          />
        </Stack>
      </Section>
      <Section
        title="Export"
        description="One file with it and all that it uses, but no records or credentials. Import it under Tasks."
        actions={
          <Button variant="default" loading={download.isPending} onClick={() => download.mutate()}>
            Export
          </Button>
        }
      />
      {manages(app) && (
        <>
          <UsedBy resource={app} />
          <DeleteSection
            kind="app"
            resource={app}
            list="/apps"
            consequence="All its records go with it. Its tasks stay."
          />
        </>
      )}
    </>
  );
}
