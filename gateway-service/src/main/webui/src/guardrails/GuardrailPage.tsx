import { Badge, SimpleGrid, Stack } from "@mantine/core";
import { useParams } from "react-router";
import { client } from "../api/client";
import { usePages } from "../api/hooks";
import { manages, useResource } from "../api/resources";
import type { Guardrail } from "../api/types";
import { DeleteSection, NameFields, UsedBy, useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { QueryTable } from "../ui/DataTable";
import { Time } from "../ui/display";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Empty, Loaded } from "../ui/states";
import { CheckFields } from "./CheckFields";
import { describeFired } from "./checks";
import { Trial } from "./Trial";
export function GuardrailPage() {
  return (
    <Loaded query={useResource("guardrail", useParams().id)}>{(guardrail) => <Opened guardrail={guardrail} />}</Loaded>
  );
}

function Opened({ guardrail }: { guardrail: Guardrail }) {
  const draft = useResourceDraft("guardrail", guardrail);
  const trial = <Trial guardrail={guardrail} draft={draft} />;
  return (
    <Page
      title={guardrail.name}
      description={guardrail.description}
      back={["Guardrails", "/guardrails"]}
      badges={guardrail.organization_wide && <Badge>Holds for every call</Badge>}
    >
      <PageTabs
        panels={{
          Checks: manages(guardrail) ? (
            <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: "start" }}>
              <CheckFields editing={draft} />
              {trial}
            </SimpleGrid>
          ) : (
            trial
          ),
          Log: <Log guardrail={guardrail.id} />,
          Access: manages(guardrail) && <Sharing kind="guardrail" editing={draft} />,
          Settings: manages(guardrail) && (
            <>
              <Section title="General">
                <Stack maw="36rem">
                  <NameFields editing={draft} />
                </Stack>
              </Section>
              <UsedBy resource={guardrail} />
              <DeleteSection
                kind="guardrail"
                resource={guardrail}
                list="/guardrails"
                consequence="What it is attached to goes on unchecked."
              />
            </>
          ),
        }}
      />
      <SaveBar draft={draft} />
    </Page>
  );
}

function Log({ guardrail }: { guardrail: string }) {
  const calls = usePages(["guardrail calls", guardrail], (cursor) =>
    client.GET("/guardrails/{guardrail}/calls", { params: { path: { guardrail }, query: { cursor } } }),
  );
  return (
    <QueryTable
      label="Calls that it fired on"
      query={calls}
      empty={
        <Empty
          title="It has not fired"
          text="A call is listed here when a check finds something. What it found is never kept."
        />
      }
      columns={{
        Tool: (call) => <code>{call.tool}</code>,
        Checks: (call) => call.fired_checks.map(describeFired).join("; "),
        Caller: (call) => call.caller,
        Time: (call) => <Time at={call.started_at} />,
      }}
    />
  );
}
