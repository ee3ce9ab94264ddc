import { Stack } from "@mantine/core";
import { useEffect } from "react";
import { api, client, queries } from "../api/client";
import { useAction } from "../api/hooks";
import { edits, manages } from "../api/resources";
import type { Folder, Schemas } from "../api/types";
import { QueryTable, RowButton } from "../ui/DataTable";
import { closeDialog, confirm, openDialog } from "../ui/dialogs";
import { Named, Status, Time } from "../ui/display";
import { AddButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { Empty } from "../ui/states";
import { count } from "../ui/words";
import { ImportChanges } from "./ImportChanges";
import { ImportResult } from "./ImportResult";
import { SOURCE_FORMS, SourceForm, saveSources } from "./SourceForm";

type SourceStatus = Schemas["SourceStatus"];

const isSyncing = ({ latest }: SourceStatus) => latest !== undefined && !latest.finished_at;

export function Sources({ folder }: { folder: Folder }) {
  const params = { path: { folder: folder.id } };
  const sources = api.useQuery(
    "get",
    "/folders/{folder}/sources",
    { params },
    {
      select: ({ results }) => results,
      refetchInterval: ({ state }) => (state.data?.results.some(isSyncing) ? 1000 : 10_000),
    },
  );
  const sync = useAction((body: { source: string; max_archived?: number; overwrite?: string[] }) =>
    client.POST("/folders/{folder}/syncs", { params, body }),
  );

  const ends = sources.data?.map(({ latest }) => latest?.finished_at).join("");
  useEffect(() => {
    if (ends) {
      queries.invalidateQueries();
    }
  }, [ends]);

  function showChanges(source: string, { import_id, would_archive }: Schemas["Import"]) {
    const overwrite = (name: string) => {
      closeDialog();
      sync.mutate({ source, overwrite: [name] });
    };
    const changes = <ImportChanges folder={folder.id} id={import_id} overwrite={overwrite} />;
    if (would_archive) {
      confirm("Are these gone for good?", changes, `Archive ${count(would_archive, "document")}`, () =>
        sync.mutateAsync({ source, max_archived: would_archive }),
      );
    } else {
      openDialog("What the sync did", changes, "lg");
    }
  }

  const edit = (name: string) =>
    openDialog(name, <SourceForm folder={folder} saved={folder.sources?.find((source) => source.name === name)} />);
  const remove = (name: string) =>
    confirm(`Stop following ${name}?`, "Its documents stay in the folder.", "Stop", () =>
      saveSources(folder, folder.sources?.filter((source) => source.name !== name) ?? []),
    );

  return (
    <Section
      title="Sources"
      description="The folder follows these. Everyone who can read the folder sees what is synced."
      actions={
        manages(folder) && (
          <AddButton onClick={() => openDialog("New source", <SourceForm folder={folder} />)}>Add source</AddButton>
        )
      }
    >
      <QueryTable
        label="Sources"
        query={sources}
        polledBy={({ name }) => name}
        empty={
          <Empty
            title="No sources yet"
            text="A folder can follow a website, a git repository, Google Drive, OneDrive or SharePoint."
          />
        }
        columns={{
          Source: ({ name, kind }) => <Named name={name} note={SOURCE_FORMS[kind].label} />,
          "Last complete sync": ({ synced_at }) => <Time at={synced_at} otherwise="Never" />,
          Next: ({ next_at }) => <Time at={next_at} otherwise="On request" />,
          "Latest sync": ({ latest }) =>
            latest && (
              <Stack gap={4}>
                <Status of={latest.status} />
                <ImportResult job={latest} />
              </Stack>
            ),
          Actions: ({ name, latest }) => (
            <>
              {edits(folder) && latest?.finished_at && (
                <RowButton onClick={() => showChanges(name, latest)}>Documents</RowButton>
              )}
              {edits(folder) && <RowButton onClick={() => sync.mutate({ source: name })}>Sync now</RowButton>}
              {manages(folder) && (
                <>
                  <RowButton onClick={() => edit(name)}>Edit</RowButton>
                  <RowButton danger onClick={() => remove(name)}>
                    Remove
                  </RowButton>
                </>
              )}
            </>
          ),
        }}
      />
    </Section>
  );
}
