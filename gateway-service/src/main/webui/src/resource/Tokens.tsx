import { Checkbox, List, Select, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { api, client, data } from "../api/client";
import { useMe, useMembers } from "../api/hooks";
import type { Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { QueryTable, RowButton } from "../ui/DataTable";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Named, Status, Time } from "../ui/display";
import { useFields } from "../ui/editing";
import { Empty } from "../ui/states";
import { count } from "../ui/words";

type Token = Schemas["Token"];

const LIVES = [
  { value: "7", label: "In 7 days" },
  { value: "30", label: "In 30 days" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "never", label: "Never" },
];

const SCOPES = {
  "mcp:tools:call": "Call tools and run tasks",
  "api:read": "Read through the API",
  "api:write": "Change through the API",
  "apps:build": "Build apps",
};

export const SHOWN_ONCE = "Copy it now, since it is never shown again. Whoever has it acts as its owner.";

const revokeVerb = (token: Token) => (token.client_id ? "Sign out" : "Revoke");

function RevokeForm({ token }: { token: Token }) {
  const [keep, setKeep] = useState(false);
  const isKey = !token.server && !token.task;
  const made = api
    .useQuery("get", "/tokens", {}, { enabled: isKey })
    .data?.results.filter(({ made_by }) => made_by?.includes(token.id));
  const params = { path: { id: token.id }, query: { keep_descendants: keep } };
  return (
    <DialogForm verb={revokeVerb(token)} submit={() => client.DELETE("/tokens/{id}", { params })} danger>
      <Text>
        Whatever uses it is refused from its next request.
        {isKey && " The keys and tokens that were made with it end too, unless you keep them."}
      </Text>
      {isKey && (
        <Checkbox
          label="Keep what was made with it"
          description={made?.map(({ name, ends_with }) => name || `…${ends_with}`).join(", ")}
          checked={keep}
          onChange={(event) => setKeep(event.currentTarget.checked)}
        />
      )}
    </DialogForm>
  );
}

function revoke(token: Token) {
  openDialog(`${revokeVerb(token)} ${token.name || "this token"}?`, <RevokeForm token={token} />);
}

interface TableProps {
  label: string;
  server?: string;
  task?: string;
  only?: (token: Token) => boolean;
  /** What to do while there are none. */
  advice: string;
}

export function TokenTable({ label, server, task, only, advice }: TableProps) {
  const tokens = api.useQuery(
    "get",
    "/tokens",
    { params: { query: { server, task } } },
    { select: (page) => page.results },
  );
  return (
    <QueryTable
      label={label}
      query={tokens}
      only={only}
      empty={<Empty title="None yet" text={advice} />}
      columns={{
        Name: (token) => (
          <Named
            name={token.name || "Unnamed"}
            note={
              token.client_id
                ? "Signed-in app"
                : [
                    `Ends in ${token.ends_with}`,
                    ...(token.server ? [] : token.task ? [`only runs ${token.task}`] : (token.scopes ?? [])),
                  ].join(" · ")
            }
          />
        ),
        Owner: (token) => (
          <>
            {token.owner} {token.access_lost && <Status of="access_lost" />}
          </>
        ),
        ...(tokens.data?.some((token) => token.withheld_tools) && {
          Lacks: ({ withheld_tools }: Token) =>
            withheld_tools && (
              <Named
                name={`${count(withheld_tools.length, "tool")} that would use its owner's access`}
                note="A new token or sign-in can have them."
              />
            ),
        }),
        "Last used": (token) => <Time at={token.last_used_at} otherwise="Never" />,
        Expires: (token) => <Time at={token.expires_at} otherwise="Never" />,
        Actions: (token) => (
          <RowButton danger onClick={() => revoke(token)}>
            {revokeVerb(token)}
          </RowButton>
        ),
      }}
    />
  );
}

/** Without a server or a task, it makes a platform key. */
export function TokenForm({
  server,
  task,
  scopes = ["mcp:tools:call"],
  onDone,
}: {
  server?: string;
  task?: string;
  /** Those that are ticked at first. */
  scopes?: Schemas["Scopes"];
  onDone: (token: string) => void;
}) {
  const form = useFields<{ name?: string; days: string; for?: string; scopes?: string[] }>({
    days: "90",
    scopes,
  });
  const services = (useMembers().data ?? []).filter((member) => member.service_account).map(({ name }) => name);
  const { isAdministrator } = useMe();
  const path = { server: server ?? "" };
  const ofServer = api.useQuery("get", "/servers/{server}/own-access", { params: { path } }, { enabled: !!server });
  const ofTask = api.useQuery(
    "get",
    "/tasks/{task}/own-access",
    { params: { path: { task: task ?? "" } } },
    { enabled: !!task },
  );
  const ownAccess = task ? ofTask : ofServer;
  const uses = ownAccess.data?.uses ?? [];
  const [allowed, setAllowed] = useState<string>();
  // Should the server's tools change meanwhile, the tick that was for the earlier ones is gone.
  const allows = allowed !== undefined && allowed === ownAccess.data?.digest;

  async function create() {
    const { days, scopes, ...rest } = form.value;
    if (!server && !scopes) {
      throw new Error("Choose at least one thing that it may do.");
    }
    const narrowed = !server && !task && scopes?.length !== Object.keys(SCOPES).length;
    const body = {
      ...rest,
      server,
      task,
      own_access: (server ?? task) && (allows ? allowed : "none"),
      scopes: narrowed ? (scopes as Schemas["Scopes"]) : undefined,
      expires_at: days === "never" ? undefined : new Date(Date.now() + Number(days) * 86_400_000).toISOString(),
    };
    return (await data(client.POST("/tokens", { body }))).token;
  }

  return (
    <DialogForm verb="Create" submit={create} onDone={onDone}>
      <TextInput
        label="Name"
        description="Where it will be used."
        required
        maxLength={200}
        data-autofocus
        {...bind.text(form, "name")}
      />
      <Select label="Expires" data={LIVES} {...bind.choice(form, "days")} />
      {isAdministrator && services.length > 0 && (
        <Select label="Acts as" placeholder="You" clearable data={services} {...bind.choice(form, "for")} />
      )}
      {uses.length > 0 && (
        <Stack gap="xs">
          <Checkbox
            label={`Allow the tools that use ${form.value.for ? `${form.value.for}'s` : "your"} own access`}
            description={
              task
                ? "Without this, the key cannot run it."
                : "Without this, the token gets only the server's other tools."
            }
            checked={allows}
            onChange={({ target }) => setAllowed(target.checked ? ownAccess.data?.digest : undefined)}
          />
          <List size="sm" withPadding>
            {uses.map(({ description, tools }) => (
              <List.Item key={description}>
                <Named name={description} note={tools.join(", ")} />
              </List.Item>
            ))}
          </List>
        </Stack>
      )}
      {!server && !task && (
        <Checkbox.Group label="It may" {...bind.list(form, "scopes")}>
          <Stack gap="xs" mt={6}>
            {Object.entries(SCOPES).map(([scope, label]) => (
              <Checkbox key={scope} value={scope} label={label} description={scope} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
    </DialogForm>
  );
}
