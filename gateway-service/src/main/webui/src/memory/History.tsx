import { Button, CopyButton, Stack } from "@mantine/core";
import { api, client } from "../api/client";
import { useHandles, usePages } from "../api/hooks";
import { edits } from "../api/resources";
import type { Folder, Schemas } from "../api/types";
import { QueryTable, RowButton } from "../ui/DataTable";
import { openDialog } from "../ui/dialogs";
import { Time } from "../ui/display";
import type { Draft } from "../ui/draft";
import { Markdown } from "../ui/Markdown";
import { confirmReplacing } from "../ui/SaveBar";
import { Loaded } from "../ui/states";

type Path = { folder: string; memory_id: string };

export function History<T>({
  folder,
  document,
  draft,
}: {
  folder: Folder;
  document: Schemas["Memory"];
  draft: Draft<T>;
}) {
  const path = { folder: folder.id, memory_id: document.memory_id };
  const handles = useHandles();
  const versions = usePages(["history", path], (cursor) =>
    client.GET("/folders/{folder}/documents/{memory_id}/history", { params: { path, query: { cursor } } }),
  );
  const restore = (version: number) =>
    confirmReplacing(
      draft,
      `Restore version ${version}?`,
      "It becomes a new version. The present one stays in the history.",
      "Restore",
      () => client.POST("/folders/{folder}/documents/{memory_id}/restore", { params: { path }, body: { version } }),
    );
  return (
    <QueryTable
      label="Versions"
      query={versions}
      empty={null}
      columns={{
        Version: ({ version, archived }) => (archived ? `${version}, archived` : version),
        Name: ({ name }) => name,
        By: ({ updated_by }) => handles.get(updated_by),
        Time: ({ updated_at }) => <Time at={updated_at} />,
        Actions: ({ version }) => (
          <>
            {edits(folder) && version !== document.version && (
              <RowButton onClick={() => restore(version)}>Restore</RowButton>
            )}
            <RowButton
              onClick={() => openDialog(`Version ${version}`, <Version path={path} version={version} />, "xl")}
            >
              View
            </RowButton>
          </>
        ),
      }}
    />
  );
}

function Version({ path, version }: { path: Path; version: number }) {
  return (
    <Loaded
      query={api.useQuery("get", "/folders/{folder}/documents/{memory_id}", { params: { path, query: { version } } })}
    >
      {({ content = "" }) => (
        <Stack>
          <Markdown text={content} />
          <CopyButton value={content}>
            {({ copied, copy }) => (
              <Button variant="default" ml="auto" onClick={copy}>
                {copied ? "Copied" : "Copy Markdown"}
              </Button>
            )}
          </CopyButton>
        </Stack>
      )}
    </Loaded>
  );
}
