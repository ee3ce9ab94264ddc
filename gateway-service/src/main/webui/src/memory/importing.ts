import { zipSync } from "fflate";
import { client, data } from "../api/client";
import { upload } from "../api/files";
import type { Schemas } from "../api/types";

export interface Options {
  prefix?: string;
  archive_missing?: boolean;
  max_archived?: number;
  overwrite?: string[];
  overwrite_all?: boolean;
  dry_run?: boolean;
}

/** A file, which may be a zip, or a page's address. */
export type Source = File | string;

export interface Started {
  id: string;
  ended: Promise<Schemas["Import"]>;
}

const POLL_MILLISECONDS = 700;

/** The service skips these, so only their names are sent. */
const SKIPPED = /(^|\/)(\.[^/]+|node_modules(?=\/))/;

/** Several files go as one zip. Those of one dropped directory are named from inside it, as the command line names them. */
async function bundle(files: (File & { path?: string })[], alwaysZip: boolean): Promise<File> {
  const paths = files.map((file) => (file.path ?? file.name).replace(/^\.?\//, ""));
  const [only] = files;
  if (only && !alwaysZip && files.length === 1 && !paths[0]?.includes("/")) {
    return only;
  }
  const top = paths[0]?.replace(/\/.*/s, "/") ?? "";
  const cut = top.endsWith("/") && paths.every((path) => path.startsWith(top)) ? top.length : 0;
  const entries = await Promise.all(
    files.map(async (file, index) => {
      const path = paths[index]?.slice(cut) ?? "";
      const skipped = SKIPPED.exec(path);
      return skipped
        ? ([path.slice(0, skipped.index + skipped[0].length), new Uint8Array()] as const)
        : ([path, new Uint8Array(await file.arrayBuffer())] as const);
    }),
  );
  return new File([zipSync(Object.fromEntries(entries), { level: 1 }) as BlobPart], "import.zip");
}

/** What was dropped, as a file for each import. Only a zip says what is missing, so for that even one file goes in one. */
export async function pack(files: File[], { archive_missing = false, overwrite_all }: Options): Promise<File[]> {
  const isZip = (file: File) => /\.zip$/i.test(file.name) && !/^\/.+\//.test((file as { path?: string }).path ?? "");
  const loose = files.filter((file) => !isZip(file));
  const parts = [...files.filter(isZip), ...(loose.length > 0 ? [await bundle(loose, archive_missing)] : [])];
  if ((archive_missing || overwrite_all) && parts.length > 1) {
    throw new Error("To archive or replace documents, drop one directory or one zip at a time.");
  }
  return parts;
}

export async function startImport(folder: string, source: Source, options: Options): Promise<Started> {
  const file = typeof source === "string" ? undefined : (await upload(source)).file_id;
  const { import_id: id } = await data(
    client.POST("/folders/{folder}/imports", {
      params: { path: { folder } },
      body: { ...options, ...(file ? { file: { file_id: file } } : { url: String(source) }) },
    }),
  );
  const ended = untilEnded(folder, id);
  if (file) {
    // Or a copy of each document would outlive its deletion. If the page closes first, the upload expires by itself.
    ended.then(() => client.DELETE("/files/{file}", { params: { path: { file } } })).catch(() => {});
  } else {
    // The list of imports shows what became of it.
    ended.catch(() => {});
  }
  return { id, ended };
}

async function untilEnded(folder: string, import_id: string): Promise<Schemas["Import"]> {
  for (;;) {
    const job = await data(
      client.GET("/folders/{folder}/imports/{import_id}", { params: { path: { folder, import_id } } }),
    );
    if (job.finished_at) {
      return job;
    }
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  }
}
