import { Badge, Button } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Link, useParams } from "react-router";
import { api, client, data } from "../api/client";
import { saveAs } from "../api/files";
import { useAction } from "../api/hooks";
import { edits, manages, useResource } from "../api/resources";
import type { Folder } from "../api/types";
import { useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { Page, PageTabs } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Caution, Loaded } from "../ui/states";
import { count } from "../ui/words";
import { Documents } from "./Documents";
import { FolderSettings } from "./FolderSettings";
import { Imports } from "./Imports";
import { Sources } from "./Sources";

export function FolderPage() {
  return <Loaded query={useResource("folder", useParams().id)}>{(folder) => <Opened folder={folder} />}</Loaded>;
}

function Opened({ folder }: { folder: Folder }) {
  const draft = useResourceDraft("folder", folder);
  const params = { path: { folder: folder.id } };
  const status = api.useQuery(
    "get",
    "/folders/{folder}/status",
    { params },
    { refetchInterval: ({ state }) => (state.data?.indexing ? 2000 : 15_000) },
  ).data;
  const download = useAction(async () =>
    saveAs(`${folder.name}.zip`, await data(client.GET("/folders/{folder}/export", { params, parseAs: "blob" }))),
  );
  return (
    <Page
      title={folder.name}
      description={folder.description}
      back={["Memory", "/memory"]}
      badges={
        status && (
          <>
            <Badge color="gray">{count(status.documents, "document")}</Badge>
            {folder.searchable_by_ai && (
              <Badge>{status.indexing ? `Indexing: ${status.indexing} to go` : "Searchable by AI"}</Badge>
            )}
          </>
        )
      }
      actions={
        <>
          <Button variant="default" loading={download.isPending} onClick={() => download.mutate()}>
            Export
          </Button>
          {edits(folder) && (
            <Button component={Link} to="new" leftSection={<IconPlus size={16} />}>
              New document
            </Button>
          )}
        </>
      }
    >
      {status?.indexing_error && <Caution>{status.indexing_error}</Caution>}
      <PageTabs
        panels={{
          Documents: <Documents folder={folder} />,
          Import: edits(folder) && <Imports folder={folder.id} />,
          Sources: <Sources folder={folder} />,
          Access: manages(folder) && <Sharing kind="folder" editing={draft} />,
          Settings: manages(folder) && <FolderSettings folder={folder} editing={draft} />,
        }}
      />
      <SaveBar draft={draft} />
    </Page>
  );
}
