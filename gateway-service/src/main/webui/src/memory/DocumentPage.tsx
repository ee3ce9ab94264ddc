import { markdown } from "@codemirror/lang-markdown";
import { Badge, Button, Paper, TextInput } from "@mantine/core";
import { useNavigate, useParams } from "react-router";
import { api, client, data } from "../api/client";
import { useAction } from "../api/hooks";
import { edits, useResource } from "../api/resources";
import type { Folder, Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { CodeEditor } from "../ui/CodeEditor";
import { confirm, openDialog } from "../ui/dialogs";
import { Facts, Status, WebLink } from "../ui/display";
import { useDraft } from "../ui/draft";
import type { Editing } from "../ui/editing";
import { JsonField } from "../ui/fields";
import { Markdown } from "../ui/Markdown";
import { Page, PageTabs } from "../ui/Page";
import { FINISHED, SaveBar } from "../ui/SaveBar";
import { Empty, Loaded } from "../ui/states";
import { Comparison } from "./Comparison";
import { History } from "./History";

type Text = Partial<Pick<Schemas["Memory"], "name" | "content" | "metadata">>;

const MARKDOWN = markdown();

export function DocumentPage() {
  const { id, document = "" } = useParams();
  return (
    <Loaded query={useResource("folder", id)}>
      {(folder) => (document === "new" ? <NewDocument folder={folder} /> : <Stored folder={folder} id={document} />)}
    </Loaded>
  );
}

function NewDocument({ folder }: { folder: Folder }) {
  const navigate = useNavigate();
  const draft = useDraft<Text>({}, create);

  async function create({ name = "", content = "", metadata }: Text) {
    const made = await data(
      client.POST("/folders/{folder}/documents", {
        params: { path: { folder: folder.id } },
        body: { name, content, metadata },
      }),
    );
    await navigate(`/memory/${folder.id}/${made.memory_id}`, { ...FINISHED, replace: true });
    return made;
  }

  return (
    <Page title="New document" back={[folder.name, `/memory/${folder.id}`]}>
      <PageTabs panels={{ Edit: <Editor editing={draft} />, Read: <Rendered text={draft.value} /> }} />
      <SaveBar draft={draft} />
    </Page>
  );
}

function Stored({ folder, id }: { folder: Folder; id: string }) {
  const document = api.useQuery("get", "/folders/{folder}/documents/{memory_id}", {
    params: { path: { folder: folder.id, memory_id: id } },
  });
  return <Loaded query={document}>{(saved) => <Opened folder={folder} saved={saved} />}</Loaded>;
}

function Opened({ folder, saved }: { folder: Folder; saved: Schemas["Memory"] }) {
  const navigate = useNavigate();

  const params = { path: { folder: folder.id, memory_id: saved.memory_id } };
  const archive = useAction(() =>
    client.POST(`/folders/{folder}/documents/{memory_id}/${saved.archived ? "unarchive" : "archive"}`, {
      params,
      body: {},
    }),
  );
  const remove = () =>
    confirm(
      `Delete ${saved.name}?`,
      "It is erased with all its versions. This cannot be undone; archiving can.",
      "Delete",
      async () => {
        await client.DELETE("/folders/{folder}/documents/{memory_id}", { params });
        await navigate(`/memory/${folder.id}`, FINISHED);
      },
    );
  // Here a key that is left out stays as it is, so an emptied one is sent as empty.
  const draft = useDraft<Text>(saved, (changes, expected_version) =>
    data(
      client.PATCH("/folders/{folder}/documents/{memory_id}", {
        params,
        body: {
          ...changes,
          ...("metadata" in changes && { metadata: changes.metadata ?? {} }),
          ...("name" in changes && { name: changes.name ?? "" }),
          expected_version,
        },
      }),
    ),
  );
  return (
    <Page
      title={saved.name}
      back={[folder.name, `/memory/${folder.id}`]}
      badges={
        <>
          <Badge color="gray">Version {saved.version}</Badge>
          {saved.archived && <Status of="archived" />}
        </>
      }
      actions={
        edits(folder) && (
          <>
            <Button variant="default" loading={archive.isPending} onClick={() => archive.mutate()}>
              {saved.archived ? "Unarchive" : "Archive"}
            </Button>
            <Button color="red" variant="light" onClick={remove}>
              Delete
            </Button>
          </>
        )
      }
    >
      <PageTabs
        panels={{
          Read: <Rendered text={draft.value} />,
          Edit: edits(folder) && <Editor editing={draft} />,
          History: <History folder={folder} document={saved} draft={draft} />,
        }}
      />
      <SaveBar
        draft={draft}
        compare={(theirs) =>
          openDialog("Their version and yours", <Comparison theirs={theirs} mine={draft.value} />, "xl")
        }
      />
    </Page>
  );
}

function Rendered({ text: { content, metadata = {} } }: { text: Text }) {
  const folder = useParams().id;
  const facts = Object.entries(metadata).map(([key, value]) => [
    key,
    typeof value === "string" ? <WebLink key={key} url={value} /> : JSON.stringify(value),
  ]);
  return (
    <>
      {facts.length > 0 && <Facts of={Object.fromEntries(facts)} />}
      {content ? (
        <Paper withBorder p={{ base: "md", sm: "xl" }}>
          <Markdown text={content} folder={folder} />
        </Paper>
      ) : (
        <Empty title="It is empty" text="Write it on Edit." />
      )}
    </>
  );
}

function Editor({ editing }: { editing: Editing<Text> }) {
  return (
    <>
      <TextInput label="Name" required maw="36rem" {...bind.text(editing, "name")} />
      <CodeEditor
        label="Content"
        language={MARKDOWN}
        height="26rem"
        value={editing.value.content ?? ""}
        onChange={(content) => editing.change({ content })}
      />
      <JsonField
        label="Metadata"
        description="A JSON object, by which lists and searches can filter."
        minRows={1}
        {...bind.any(editing, "metadata")}
      />
    </>
  );
}
