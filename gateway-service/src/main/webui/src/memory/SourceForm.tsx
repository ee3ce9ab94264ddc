import { Select, TagsInput, TextInput } from "@mantine/core";
import { changeResource, useResources } from "../api/resources";
import type { Folder, Schemas } from "../api/types";
import { TakeOver } from "../resource/parts";
import * as bind from "../ui/bind";
import { DialogForm } from "../ui/dialogs";
import { type Editing, useFields, within } from "../ui/editing";
import { NumberField } from "../ui/fields";
import { Caution } from "../ui/states";
import { distinct } from "../ui/words";

type Source = Schemas["FollowedSource"];
type Kind = Schemas["SourceStatus"]["kind"];

interface Form {
  label: string;
  needsAccount?: boolean;
  /** By key. */
  fields: Record<string, { label: string; description?: string; required?: boolean; placeholder?: string }>;
}

const PATH = { label: "Directory", description: "Only what is below it." };

export const SOURCE_FORMS: Record<Kind, Form> = {
  website: {
    label: "Website",
    fields: {
      url: {
        label: "Address",
        description: "Pages at or below it are read.",
        required: true,
        placeholder: "https://docs.example.com/",
      },
      sitemap: { label: "Sitemap", description: "With one, no links are followed." },
    },
  },
  git: {
    label: "Git repository",
    fields: {
      url: { label: "Address", required: true, placeholder: "https://example.com/team/wiki.git" },
      branch: { label: "Branch", description: "By default, its main one." },
      path: PATH,
    },
  },
  google_drive: {
    label: "Google Drive folder",
    needsAccount: true,
    fields: { folder_id: { label: "Folder ID", description: "The end of the folder's address.", required: true } },
  },
  onedrive: {
    label: "OneDrive",
    needsAccount: true,
    fields: {
      user: { label: "Email address", description: "By default, whoever has signed the account in." },
      path: PATH,
    },
  },
  sharepoint: {
    label: "SharePoint library",
    needsAccount: true,
    fields: {
      site: { label: "Site", required: true, placeholder: "https://example.sharepoint.com/sites/ops" },
      library: { label: "Library", description: "By default, the site's main one." },
      path: PATH,
    },
  },
};

const KINDS = Object.keys(SOURCE_FORMS) as Kind[];

const SCHEDULES = { "@hourly": "Every hour", "@daily": "Every day", "@weekly": "Every week" };

export function saveSources(folder: Folder, sources: Source[]) {
  return changeResource("folder", folder.id, { sources }, { expected_version: folder.version });
}

/** Adds a source, or changes `saved`. */
export function SourceForm({ folder, saved }: { folder: Folder; saved?: Source }) {
  const form = useFields<Source>(saved ?? { name: "", website: { url: "" }, schedule: "@daily" });
  const kind = KINDS.find((key) => form.value[key]) ?? "website";
  const place = within(form, kind) as Editing<Record<string, string>>;
  const accounts = useResources("account").data?.filter(({ type }) => type === "http") ?? [];
  const { fields, needsAccount } = SOURCE_FORMS[kind];
  const held = folder.sources ?? [];
  const submit = () =>
    saveSources(folder, saved ? held.map((source) => (source === saved ? form.value : source)) : [...held, form.value]);
  return (
    <DialogForm verb={saved ? "Save" : "Add"} submit={submit}>
      <Caution>Everyone who can read this folder will see what is synced, whoever may see it at its origin.</Caution>
      <TextInput
        label="Name"
        description="Its documents' names begin with it."
        required
        disabled={saved !== undefined}
        data-autofocus
        {...bind.text(form, "name")}
      />
      <Select
        label="Kind"
        allowDeselect={false}
        data={KINDS.map((value) => ({ value, label: SOURCE_FORMS[value].label }))}
        value={kind}
        onChange={(chosen) => form.change({ [kind]: undefined, [chosen ?? kind]: {} })}
      />
      {Object.entries(fields).map(([key, field]) => (
        <TextInput key={key} {...field} {...bind.text(place, key)} />
      ))}
      {kind === "website" && (
        <NumberField integer label="Most pages" placeholder="10000" {...bind.any(place, "max_pages")} />
      )}
      <Select
        label="Account"
        description={needsAccount ? "Add one under Connectors." : "Only if it needs a credential."}
        required={needsAccount}
        clearable
        data={distinct(...accounts.map(({ name }) => name), place.value.account)}
        {...bind.choice(place, "account")}
      />
      {saved?.bound_by !== undefined && form.value.bound_by === saved.bound_by && (
        <TakeOver onClick={(bound_by) => form.change({ bound_by })} />
      )}
      <Select
        label="Sync"
        placeholder="Only on request"
        clearable
        data={Object.entries({ ...(saved?.schedule && { [saved.schedule]: saved.schedule }), ...SCHEDULES }).map(
          ([value, label]) => ({ value, label }),
        )}
        {...bind.choice(form, "schedule")}
      />
      <TagsInput label="Only these paths" placeholder="guides/*" {...bind.list(form, "include")} />
      <TagsInput label="Leave out these paths" placeholder="drafts" {...bind.list(form, "exclude")} />
    </DialogForm>
  );
}
