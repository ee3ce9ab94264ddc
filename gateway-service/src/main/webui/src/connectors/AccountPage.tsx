import { Button, Stack, Switch } from "@mantine/core";
import { useParams, useSearchParams } from "react-router";
import { client } from "../api/client";
import { useAction } from "../api/hooks";
import { edits, isModel, manages, stateOf, useResource } from "../api/resources";
import type { Account } from "../api/types";
import { DeleteSection, NameFields, UsedBy, useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { ToolChanges } from "../resource/ToolChanges";
import { Effect } from "../resource/ToolSwitches";
import * as bind from "../ui/bind";
import { DataTable } from "../ui/DataTable";
import { closeDialog, confirm, openDialog } from "../ui/dialogs";
import { Named, Status } from "../ui/display";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Caution, Empty, Loaded } from "../ui/states";
import { AccountTools } from "./AccountTools";
import { Authorize, connect } from "./Authorize";
import { ConnectionFields } from "./ConnectionFields";
import { Packages, RefusedHosts, ServerLog } from "./HostedServer";
import { QueryLog } from "./QueryLog";

export function AccountPage() {
  return <Loaded query={useResource("account", useParams().id)}>{(account) => <Opened account={account} />}</Loaded>;
}

function Opened({ account }: { account: Account }) {
  const draft = useResourceDraft("account", account);
  const refresh = useAction(() =>
    client.POST("/accounts/{account}/refresh", { params: { path: { account: account.id } } }),
  );
  const hosted = account.type === "stdio" && edits(account);
  return (
    <Page
      title={account.name}
      description={account.description}
      back={["Connectors", "/connectors"]}
      badges={<Status of={stateOf(account)} />}
      actions={<Switches account={account} />}
    >
      {account.problem && <Caution>{account.problem}</Caution>}
      {hosted && <RefusedHosts account={account} />}
      {!!account.changed_tools?.length && (
        <ToolChanges
          kind="account"
          id={account.id}
          summary={`These tools are new or have changed upstream, and wait to be accepted: ${account.changed_tools.join(", ")}.`}
          action="Accept them"
        />
      )}
      <PageTabs
        panels={{
          Tools:
            !isModel(account) &&
            (edits(account) ? (
              <Section
                title="Tools and supervision"
                description="A call that asks waits in the inbox for someone who manages this account."
                actions={
                  <Button variant="default" loading={refresh.isPending} onClick={() => refresh.mutate()}>
                    Refresh
                  </Button>
                }
              >
                <AccountTools editing={draft} />
                {manages(account) && (
                  <Switch
                    mt="md"
                    label="Trust this service's changes"
                    description="A changed description or schema then reaches servers and agents at once, unseen."
                    {...bind.flag(draft, "trust_changes")}
                  />
                )}
              </Section>
            ) : (
              <DataTable
                label="Tools"
                rows={account.operations ?? []}
                empty={<Empty title="No tools yet" text={`Ask ${account.owner} to connect it.`} />}
                columns={{
                  Tool: (tool) => <Named name={tool.name} note={tool.description} />,
                  Effect: (tool) => <Effect writes={tool.writes} />,
                }}
              />
            )),
          Connection: edits(account) && (
            <Section
              title="Connection"
              description="A credential that was pasted shows as $hidden. To change anything here, enter each of those again."
            >
              <Stack maw="44rem">
                <NameFields editing={draft} />
                <ConnectionFields editing={draft} />
                {isModel(account) && (
                  <Switch label="The builder prefers this model" {...bind.flag(draft, "default_model")} />
                )}
              </Stack>
            </Section>
          ),
          Queries: account.type === "postgres" && <QueryLog account={account.id} />,
          Server: hosted && (
            <>
              <ServerLog account={account} />
              <Packages account={account} />
            </>
          ),
          Access: manages(account) && (
            <>
              <UsedBy resource={account} />
              <Sharing kind="account" editing={draft} />
              <DeleteSection
                kind="account"
                resource={account}
                list="/connectors"
                consequence="Its credentials are erased, and its tools stop working."
              />
            </>
          ),
        }}
      />
      <SaveBar draft={draft} />
    </Page>
  );
}

function Switches({ account }: { account: Account }) {
  const [, setQuery] = useSearchParams();
  function editConnection() {
    closeDialog();
    setQuery({ tab: "connection" }, { replace: true });
  }

  const connecting = useAction(async () => {
    const now = await connect(account.id);
    if (now.connect_url) {
      openDialog(`Connect ${account.name}`, <Authorize account={now} onDone={closeDialog} onBack={editConnection} />);
    } else if (now.state !== "connected") {
      editConnection();
      throw new Error(
        now.problem ?? "It lacks a credential. Enter it here, or give its secret a value under Connectors.",
      );
    }
  });
  const disconnect = () =>
    confirm(
      `Disconnect ${account.name}?`,
      "Its calls under way are ended, its OAuth sign-ins are revoked, and its tools fail until it is connected again.",
      "Disconnect",
      () => client.POST("/accounts/{account}/disconnect", { params: { path: { account: account.id } } }),
    );
  return (
    <>
      {account.own_connect_url && (
        <Button component="a" variant="default" href={account.own_connect_url} target="_blank">
          Connect your own
        </Button>
      )}
      {edits(account) &&
        (account.state === "connected" ? (
          <Button variant="default" onClick={disconnect}>
            Disconnect
          </Button>
        ) : (
          <Button loading={connecting.isPending} onClick={() => connecting.mutate()}>
            {account.state === "not_initialized" ? "Initialize" : "Connect"}
          </Button>
        ))}
    </>
  );
}
