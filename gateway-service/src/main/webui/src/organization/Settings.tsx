import { Button, Group, Select, Switch, Text, TextInput } from "@mantine/core";
import { api, client, data } from "../api/client";
import { saveAs } from "../api/files";
import { useAction, useMe } from "../api/hooks";
import { keepPassword, session, switchOrganization } from "../api/session";
import { AttachedGuardrails } from "../guardrails/Attached";
import { FailureRoutes } from "../resource/FailureRoutes";
import * as bind from "../ui/bind";
import { DialogForm, openDialog } from "../ui/dialogs";
import { type Editing, items, useFields } from "../ui/editing";
import { AddButton, NumberField, RemoveButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { size } from "../ui/words";
import { ROLES } from "./Members";
import type { Policies } from "./policies";

export function Settings({ editing }: { editing: Editing<Policies> }) {
  const { groups } = editing.value;
  const download = useAction(async () =>
    saveAs("qbash.json", JSON.stringify(await data(client.GET("/manifest/export")), null, 2)),
  );
  return (
    <>
      <Section title="General">
        <TextInput label="Name" required maw="36rem" {...bind.text(editing, "name")} />
        {session.passwords && (
          <Switch
            label="Require a second factor"
            description="Everyone who signs in with a password, you included, must then set up an authenticator app."
            {...bind.flag(editing, "require_second_factor")}
          />
        )}
      </Section>
      <Section
        title="Groups"
        description="People in these groups of your identity provider become members when they sign in."
      >
        {items(groups, (list) => editing.change({ groups: list })).map((group) => (
          <Group key={group.index} align="flex-end" gap="xs" maw="44rem">
            <TextInput label="Group" flex="1 1 12rem" {...bind.text(group, "name")} />
            <Select label="Role" data={ROLES} {...bind.choice(group, "role", "member")} />
            <RemoveButton label={`Remove group ${group.index + 1}`} onClick={group.remove} />
          </Group>
        ))}
        <AddButton onClick={() => editing.change({ groups: [...groups, { name: "" }] })}>Add group</AddButton>
      </Section>
      <AttachedGuardrails
        editing={editing}
        description="They hold for every call, by any route. Only administrators can then change them."
      />
      <Caps editing={editing} />
      <FailureRoutes editing={editing} description="For every task and account of the organization." />
      <Section
        title="Export"
        description="A manifest of everything here but documents and credentials, which ./qbash apply restores."
        actions={
          <Button variant="default" loading={download.isPending} onClick={() => download.mutate()}>
            Download
          </Button>
        }
      />
      <Section
        title="Another organization"
        description="It shares nothing with this one, and you are its first administrator."
        actions={
          <AddButton onClick={() => openDialog("New organization", <NewOrganization />)}>New organization</AddButton>
        }
      />
    </>
  );
}

function Caps({ editing }: { editing: Editing<Policies> }) {
  const used = api.useQuery("get", "/usage/caps").data;
  return (
    <Section title="Caps" description="Past a cap, calls to models or new files are refused. An empty field is no cap.">
      <Group align="flex-start">
        <NumberField
          integer
          label="Model tokens a month"
          description={used && `Used this month: ${used.model_tokens_this_month.toLocaleString()}`}
          {...bind.any(editing, "monthly_model_tokens")}
        />
        <NumberField
          integer
          label="Stored files, in MiB"
          description={used && `Stored now: ${size(used.stored_file_bytes)}`}
          {...bind.any(editing, "stored_files_mb")}
        />
      </Group>
    </Section>
  );
}

function NewOrganization() {
  const form = useFields({ name: "" });
  const member = useMe().id ?? "";

  async function found() {
    const { id, token } = await data(client.POST("/organizations", { body: form.value }));
    const headers = { Authorization: `Bearer ${token}` };
    const link = session.by_password
      ? await data(client.POST("/members/{member}/sign-in-link", { params: { path: { member } }, headers }))
      : undefined;
    await client.POST("/tokens/revoke", { body: { token }, headers });
    if (link) {
      await keepPassword(link.url);
    }
    switchOrganization(id);
  }

  return (
    <DialogForm verb="Create" submit={found}>
      <TextInput label="Name" required data-autofocus {...bind.text(form, "name")} />
      {session.by_password && <Text c="dimmed">Your present password opens the new organization too.</Text>}
    </DialogForm>
  );
}
