import { NativeSelect, Select, Text, TextInput } from "@mantine/core";
import { api, client, data } from "../api/client";
import { handleOf, useMe, useMembers } from "../api/hooks";
import { session, switchOrganization } from "../api/session";
import type { Member, Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { QueryTable, RowButton } from "../ui/DataTable";
import { closeDialog, confirm, DialogForm, openDialog, showOnce } from "../ui/dialogs";
import { Named, Time } from "../ui/display";
import { useFields } from "../ui/editing";
import { AddButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { Empty, Loaded } from "../ui/states";
import { options, sentence } from "../ui/words";

export const ROLES = options(["member", "administrator"]);

const DEACTIVATED = { administrator: "Deactivated", provider: "Must sign in through the identity provider" };

const noteOn = (member: Member) =>
  member.deactivated_by ? DEACTIVATED[member.deactivated_by] : member.name !== handleOf(member) && member.name;

const pathOf = (member: Member) => ({ path: { member: member.id } });

const makeLink = async (member: Member) =>
  (await data(client.POST("/members/{member}/sign-in-link", { params: pathOf(member) }))).url;
const showLink = (url: string) =>
  showOnce(
    "Sign-in link",
    url,
    "qbash sends no mail, so pass this on yourself. It works once, and whoever opens it chooses the password.",
  );

export function Members() {
  const members = useMembers();
  const me = useMe();
  const { isAdministrator } = me;

  function changeRole(member: Member, role: Schemas["Role"]) {
    const consequence =
      role === "administrator"
        ? "They can then use and change everything here, credentials included."
        : "They keep only what they own or has been shared with them.";
    confirm(
      `Make ${handleOf(member)} ${role === "member" ? "a member" : "an administrator"}?`,
      consequence,
      "Change role",
      () => client.PATCH("/members/{member}", { params: pathOf(member), body: { role } }),
    );
  }

  function setActive(member: Member, active: boolean) {
    const verb = active ? "Reactivate" : "Deactivate";
    const consequence = active
      ? "Their sessions, keys, apps and triggers work again."
      : "Their sessions, keys, apps and triggers stop at once, and so does whatever uses their access. Nothing is deleted, and you can undo this.";
    confirm(`${verb} ${handleOf(member)}?`, consequence, verb, () =>
      client.PATCH("/members/{member}", { params: pathOf(member), body: { active } }),
    );
  }

  const resetSecondFactor = (member: Member) =>
    confirm(
      `Reset the second factor of ${handleOf(member)}?`,
      "Their password alone then signs them in, or lets them set up a new one. Make sure that it is they who ask.",
      "Reset",
      () => client.DELETE("/members/{member}/second-factor", { params: pathOf(member) }),
    );

  const newLink = (member: Member) =>
    openDialog(
      `New sign-in link for ${handleOf(member)}`,
      <DialogForm verb="Create link" submit={() => makeLink(member)} onDone={showLink}>
        <Text>It serves as an invitation or a password reset, and replaces any earlier link.</Text>
      </DialogForm>,
    );

  const columns = {
    Name: (member: Member) => <Named name={handleOf(member)} note={noteOn(member)} />,
    Role: (member: Member) =>
      isAdministrator ? (
        <NativeSelect
          size="xs"
          w={140}
          aria-label={`Role of ${handleOf(member)}`}
          data={ROLES}
          value={member.role}
          onChange={({ target }) => changeRole(member, target.value as Schemas["Role"])}
        />
      ) : (
        sentence(member.role)
      ),
    Joined: (member: Member) => <Time at={member.joined_at} />,
    Actions: (member: Member) => (
      <>
        {isAdministrator && session.passwords && member.active && !member.service_account && (
          <>
            <RowButton onClick={() => newLink(member)}>Sign-in link</RowButton>
            <RowButton onClick={() => resetSecondFactor(member)}>Reset 2FA</RowButton>
          </>
        )}
        {isAdministrator && member.id !== me.id && (
          <RowButton onClick={() => setActive(member, !member.active)}>
            {member.active ? "Deactivate" : "Reactivate"}
          </RowButton>
        )}
        {(isAdministrator || member.id === me.id) && (
          <RowButton danger onClick={() => openDialog(`Remove ${handleOf(member)}?`, <Removal member={member} />)}>
            {member.id === me.id ? "Leave" : "Remove"}
          </RowButton>
        )}
      </>
    ),
  };
  return (
    <>
      <Section
        title="People"
        actions={
          isAdministrator && <AddButton onClick={() => openDialog("Invite someone", <NewMember />)}>Invite</AddButton>
        }
      >
        <QueryTable
          label="People"
          query={members}
          only={(member) => !member.service_account}
          columns={columns}
          empty={null}
        />
      </Section>
      <Section
        title="Service accounts"
        description="Members that are no person. Their keys are made under Developers."
        actions={
          isAdministrator && (
            <AddButton onClick={() => openDialog("New service account", <NewMember service />)}>
              New service account
            </AddButton>
          )
        }
      >
        <QueryTable
          label="Service accounts"
          query={members}
          only={(member) => member.service_account}
          columns={columns}
          empty={
            <Empty
              title="None yet"
              text="Give shared servers and tasks to a service account, so that they keep working when their author leaves."
            />
          }
        />
      </Section>
    </>
  );
}

function NewMember({ service }: { service?: boolean }) {
  const form = useFields<Schemas["NewMember"]>({ role: "member", service_account: service });

  async function add() {
    const member = await data(client.POST("/members", { body: form.value }));
    return service || !session.passwords ? undefined : makeLink(member);
  }

  return (
    <DialogForm
      verb={service ? "Create" : "Invite"}
      submit={add}
      onDone={(link) => (link ? showLink(link) : closeDialog())}
    >
      {service ? (
        <TextInput label="Name" required data-autofocus {...bind.text(form, "name")} />
      ) : (
        <TextInput label="Email address" type="email" required data-autofocus {...bind.text(form, "email")} />
      )}
      <Select label="Role" data={ROLES} {...bind.choice(form, "role")} />
    </DialogForm>
  );
}

function Removal({ member }: { member: Member }) {
  const form = useFields<{ transfer_to?: string }>({});
  const others = (useMembers().data ?? []).filter(({ id }) => id !== member.id).map(handleOf);
  const { transfer_to } = form.value;
  return (
    <Loaded query={api.useQuery("get", "/members/{member}/dependents", { params: pathOf(member) })}>
      {({ owns, lends }) => (
        <DialogForm
          verb="Remove"
          danger
          submit={() =>
            client.DELETE("/members/{member}", {
              params: { ...pathOf(member), query: transfer_to ? { transfer_to } : { force: true } },
            })
          }
          onDone={member.id === session.person_id ? () => switchOrganization("") : undefined}
        >
          <Text>Their password, apps, tokens and shares end at once.</Text>
          {owns.length > 0 && <Text>They own: {owns.map(({ name }) => name).join(", ")}.</Text>}
          {lends.length > 0 && (
            <Text>These use their access: {[...new Set(lends.map(({ to }) => to.name))].join(", ")}.</Text>
          )}
          {owns.length + lends.length > 0 && (
            <Select
              label="Hand it all to"
              description="With nobody, an administrator gets what they own, and what uses their access stops."
              clearable
              searchable
              data={others}
              {...bind.choice(form, "transfer_to")}
            />
          )}
        </DialogForm>
      )}
    </Loaded>
  );
}
