import "@mantine/dropzone/styles.css";
import { Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { api, queries } from "../api/client";
import { useAction } from "../api/hooks";
import type { Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { QueryTable, RowButton } from "../ui/DataTable";
import { closeDialog, DialogForm, openDialog } from "../ui/dialogs";
import { Status, Time } from "../ui/display";
import { useFields } from "../ui/editing";
import { Section } from "../ui/Page";
import { Problem } from "../ui/states";
import { count } from "../ui/words";
import { ImportChanges } from "./ImportChanges";
import { ImportResult } from "./ImportResult";
import { type Options, pack, type Source, startImport } from "./importing";

type Import = Schemas["Import"];

export function Imports({ folder }: { folder: string }) {
  const options = useFields<Options>({});
  const [url, setUrl] = useState("");
  const params = { path: { folder } };
  const [latest, setLatest] = useState<{ id: string; source: Source; options: Options }>();

  async function start(source: Source, given: Options) {
    const { id } = await startImport(folder, source, given);
    setLatest({ id, source, options: { prefix: given.prefix, archive_missing: given.archive_missing } });
  }

  /** What may archive documents, or replace any that people wrote, is shown first. */
  async function begin(source: Source, given: Options) {
    if (!given.archive_missing && !given.overwrite_all) {
      return start(source, given);
    }
    const preview = await (await startImport(folder, source, { ...given, dry_run: true })).ended;
    if (preview.error) {
      throw new Error(preview.error);
    }
    openDialog(
      "Import these changes?",
      <DialogForm
        verb={preview.archived > 0 ? `Import and archive ${count(preview.archived, "document")}` : "Import"}
        submit={() => start(source, { ...given, max_archived: preview.archived })}
        danger
      >
        <Text>Nothing has changed yet. This is what the import would do.</Text>
        <ImportResult job={preview} />
        <ImportChanges folder={folder} id={preview.import_id} />
      </DialogForm>,
      "lg",
    );
  }

  const files = useAction(
    async (dropped: File[]) => {
      for (const part of await pack(dropped, options.value)) {
        await begin(part, options.value);
      }
    },
    { shownInPlace: true },
  );
  const page = useAction(() => begin(url, { ...options.value, archive_missing: false }), { shownInPlace: true });
  const again = useAction(async (name: string) => {
    closeDialog();
    await (latest && begin(latest.source, { ...latest.options, overwrite: [name] }));
  });
  const imports = api.useQuery(
    "get",
    "/folders/{folder}/imports",
    { params },
    {
      select: ({ results }) => results.filter((job) => !job.dry_run),
      refetchInterval: ({ state }) => state.data?.results.some((job) => !job.finished_at) && 700,
    },
  );

  const lastEnd = imports.data?.find((job) => job.finished_at)?.finished_at;
  useEffect(() => {
    if (lastEnd) {
      queries.invalidateQueries();
    }
  }, [lastEnd]);

  function showChanges({ import_id: id }: Import) {
    // The files of an older import would undo the newer ones.
    const repeatable = id === latest?.id && id === imports.data?.[0]?.import_id;
    openDialog(
      "What the import did",
      <ImportChanges folder={folder} id={id} overwrite={repeatable ? again.mutate : undefined} />,
      "lg",
    );
  }

  return (
    <>
      <Section
        title="Import"
        description="Importing a file again updates its document. What people wrote or edited is kept, and reported."
      >
        <Dropzone
          onDrop={(dropped) => files.mutate(dropped)}
          loading={files.isPending || again.isPending}
          useFsAccessApi={false}
          inputProps={{ "aria-label": "Files to import" }}
        >
          <Stack align="center" ta="center" gap={4} py="lg">
            <IconUpload stroke={1.5} />
            <Text fw={600}>Drop files, a directory or a zip here, or click to choose</Text>
            <Text c="dimmed">Markdown, text, source code, HTML, PDF and Office files, up to 100 MiB at a time</Text>
          </Stack>
        </Dropzone>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            page.mutate(undefined, { onSuccess: () => setUrl("") });
          }}
        >
          <Group align="flex-end" gap="xs">
            <TextInput
              label="Or a web page"
              type="url"
              required
              withAsterisk={false}
              placeholder="https://example.com/policy"
              flex="1 1 16rem"
              value={url}
              onChange={({ target }) => setUrl(target.value)}
            />
            <Button type="submit" variant="default" loading={page.isPending}>
              Import page
            </Button>
          </Group>
        </form>
        <Group align="flex-end">
          <TextInput label="Prefix for names" placeholder="wiki/" {...bind.text(options, "prefix")} />
          <Checkbox
            mb={8}
            label="Archive what an earlier import with this prefix had, and this one lacks"
            {...bind.flag(options, "archive_missing")}
          />
          <Checkbox
            mb={8}
            label="Replace what people wrote with the files' versions"
            {...bind.flag(options, "overwrite_all")}
          />
        </Group>
        <Problem error={files.error ?? page.error} />
      </Section>
      <QueryTable
        label="Imports"
        query={imports}
        polledBy={(job) => job.import_id}
        empty={null}
        columns={{
          Began: (job) => <Time at={job.created_at} />,
          From: (job) => job.source ?? job.origin,
          Status: (job) => <Status of={job.status} />,
          Result: (job) => <ImportResult job={job} />,
          Actions: (job) => job.finished_at && <RowButton onClick={() => showChanges(job)}>Documents</RowButton>,
        }}
      />
    </>
  );
}
