import { Badge, Stack, Switch, TextInput } from "@mantine/core";
import { useParams } from "react-router";
import { useMe } from "../api/hooks";
import { edits, manages, useResource } from "../api/resources";
import type { Server } from "../api/types";
import { AttachedGuardrails } from "../guardrails/Attached";
import { DeleteSection, NameFields, useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { TokenTable } from "../resource/Tokens";
import * as bind from "../ui/bind";
import type { Draft } from "../ui/draft";
import { NumberField } from "../ui/fields";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Loaded } from "../ui/states";
import { Connect } from "./Connect";
import { Logs } from "./Logs";
import { PackageTab } from "./PackageTab";

const CONNECTIONS = { execution: "Execution connection", memory: "Memory connection", custom: undefined };

export function ServerPage() {
  return <Loaded query={useResource("server", useParams().id)}>{(server) => <Opened server={server} />}</Loaded>;
}

function Opened({ server }: { server: Server }) {
  const draft = useResourceDraft("server", server);
  const { handle } = useMe();
  const connection = CONNECTIONS[server.type ?? "custom"];
  return (
    <Page
      title={server.name}
      description={server.description}
      badges={connection && <Badge>{connection}</Badge>}
      back={connection ? ["Developers", "/developers"] : ["MCP Servers", "/servers"]}
    >
      <PageTabs
        panels={{
          Package: <PackageTab server={server} draft={draft} />,
          Connect: (
            <>
              <Connect name={server.slug ?? ""} url={server.url} server={server.id} />
              <Section title="Your tokens and apps">
                <TokenTable
                  label="Your tokens and apps"
                  server={server.id}
                  only={(token) => token.owner === handle}
                  advice="An app is listed here once it has signed in."
                />
              </Section>
            </>
          ),
          Access: manages(server) && (
            <>
              <Sharing kind="server" editing={draft} />
              <Section title="Everyone's tokens and apps">
                <TokenTable
                  label="Everyone's tokens and apps"
                  server={server.id}
                  advice="People make their own on Connect."
                />
              </Section>
            </>
          ),
          Logs: <Logs server={server} />,
          Settings: edits(server) && (
            <Settings server={server} draft={draft} list={connection ? "/developers" : "/servers"} />
          ),
        }}
      />
      <SaveBar draft={draft} />
    </Page>
  );
}

function Settings({ server, draft, list }: { server: Server; draft: Draft<Server>; list: string }) {
  return (
    <>
      <Section title="General">
        <Stack maw="36rem">
          <NameFields editing={draft} />
          <TextInput
            label="URL slug"
            description="Lower-case letters, digits and hyphens. If you change it, every client needs the new address."
            disabled={!manages(server)}
            {...bind.text(draft, "slug")}
          />
          <NumberField
            label="Seconds that a call waits"
            description="After that it returns an execution id, and the work goes on."
            {...bind.any(draft, "wait_seconds")}
          />
          <Switch
            label="Tool search"
            description="List three tools that find and call the rest. It suits a server with hundreds."
            {...bind.flag(draft, "tool_search")}
          />
          <Switch
            label="Code mode"
            description="Also list run_code, with which an assistant calls the other tools from Python and gets back only what it needs."
            {...bind.flag(draft, "code_mode")}
          />
        </Stack>
      </Section>
      <AttachedGuardrails
        editing={draft}
        description="They check each call of its tools, and the runs that those start."
      />
      {manages(server) && (
        <DeleteSection
          kind="server"
          resource={server}
          list={list}
          consequence="Its clients are cut off and its tokens end. Its tasks, folders and accounts stay."
        />
      )}
    </>
  );
}
