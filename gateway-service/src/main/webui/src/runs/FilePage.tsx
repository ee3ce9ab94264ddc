import { Button, Group, Image, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { api } from "../api/client";
import { ApiError } from "../api/error";
import { contentOf, downloadFile } from "../api/files";
import { useAction } from "../api/hooks";
import { session, switchOrganization } from "../api/session";
import type { Schemas } from "../api/types";
import { Page } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { size } from "../ui/words";
import { FileView, isView } from "./AppView";

type StoredFile = Schemas["File"];

/** None of these can hold a script, as SVG can. */
const IMAGES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const MAX_IMAGE_BYTES = 20 * 2 ** 20;

export function FilePage() {
  const query = api.useQuery("get", "/files/{file}", { params: { path: { file: useParams().id ?? "" } } });
  const missing = query.error instanceof ApiError && query.error.status === 404;
  return (
    <Stack>
      <Loaded query={query}>{(file) => <Opened file={file} />}</Loaded>
      {missing && <OtherOrganizations />}
    </Stack>
  );
}

/** A link does not say which organization has the file. */
function OtherOrganizations() {
  return (
    <Group gap="xs" justify="center">
      {session.organizations
        .filter(({ id }) => id !== session.organization_id)
        .map(({ id, name }) => (
          <Button key={id} variant="default" onClick={() => switchOrganization(id, location.pathname)}>
            Look in {name}
          </Button>
        ))}
    </Group>
  );
}

function Opened({ file }: { file: StoredFile }) {
  const download = useAction(downloadFile);
  return (
    <Page
      title={file.name}
      description={`${file.media_type}, ${size(file.size)}`}
      back={file.execution_id ? ["Its run", `/runs/${file.execution_id}`] : undefined}
      actions={
        <Button loading={download.isPending} onClick={() => download.mutate(file)}>
          Download
        </Button>
      }
    >
      {isView(file) ? (
        <FileView file={file} />
      ) : IMAGES.includes(file.media_type) && file.size <= MAX_IMAGE_BYTES ? (
        <Picture file={file} />
      ) : (
        <Empty
          title="Download this file to open it"
          text="Only PNG, JPEG, GIF and WebP images of up to 20 MiB are shown here."
        />
      )}
    </Page>
  );
}

/** The page's content security policy allows an image from a data URL, and not from a blob's. */
async function dataUrlOf(file: StoredFile): Promise<string> {
  const blob = new Blob([await contentOf(file)], { type: file.media_type });
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

function Picture({ file }: { file: StoredFile }) {
  const query = useQuery({ queryKey: ["image", file.file_id], queryFn: () => dataUrlOf(file), staleTime: "static" });
  return <Loaded query={query}>{(url) => <Image src={url} alt={file.name} w="fit-content" maw="100%" />}</Loaded>;
}
