import { Button, Group, Text, Textarea } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { useQueries } from "@tanstack/react-query";
import { useState } from "react";
import { api, client } from "../api/client";
import { useAction } from "../api/hooks";
import { renewKey } from "../api/session";
import type { Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Facts, Output, Status, Time } from "../ui/display";
import { useFields } from "../ui/editing";
import { Section } from "../ui/Page";
import { Loaded } from "../ui/states";

type Approval = Schemas["Approval"];

const REFRESH_MS = 2000;

const PLAN_TITLES: Record<string, string> = { follow_plan: "The plan of", begin_step: "The next step of" };

/** A click that comes sooner after a card has appeared was meant for what was there before. */
const APPROVE_DELAY_MS = 1000;

interface Props {
  /** Add to its end only, so that no card takes another's place. */
  ids: string[];
  /** Those known to be still waiting. Each of the others is read until it is decided. */
  waiting: string[];
}

/** Held calls, with their arguments. A card keeps its place and size after its call is decided. */
export function ApprovalCards({ ids, waiting }: Props) {
  const calls = useQueries({
    queries: ids.map((approval) =>
      api.queryOptions(
        "get",
        "/approvals/{approval}",
        { params: { path: { approval } } },
        {
          refetchInterval: ({ state }) =>
            (state.data?.status === "approved" || (state.data?.status === "pending" && !waiting.includes(approval))) &&
            REFRESH_MS,
        },
      ),
    ),
  });
  // A card that came late would push aside those below it.
  const loading = calls.findIndex((call) => !call.isFetched);
  return (loading < 0 ? calls : calls.slice(0, loading + 1)).map((call, index) => (
    <Loaded key={ids[index]} query={call}>
      {(held) => <ApprovalCard held={held} />}
    </Loaded>
  ));
}

const OUTCOMES: Partial<Record<Approval["status"], string>> = { started: "sent", failed: "not_sent" };

export function ApprovalStatus({ of: { status } }: { of: Approval }) {
  return <Status of={OUTCOMES[status] ?? status} />;
}

function ApprovalCard({ held }: { held: Approval }) {
  const params = { path: { approval: held.id } };
  const [ready, setReady] = useState(false);
  useTimeout(() => setReady(true), APPROVE_DELAY_MS, { autoInvoke: true });
  const approve = useAction(
    async () => {
      // The key that made a call cannot approve it. A new one takes the browser's session, which no key gives.
      await renewKey();
      await client.POST("/approvals/{approval}/approve", { params });
    },
    { done: "Approved." },
  );
  const title = `${(held.account.kind === "task" && PLAN_TITLES[held.operation]) || `${held.operation} on`} ${held.account.name}`;
  return (
    <Section
      title={title}
      description={
        held.guardrail ? `The guardrail ${held.guardrail.name} holds this call.` : "This call was held for approval."
      }
    >
      <Facts of={{ "Asked by": held.requested_by, Expires: <Time at={held.expires_at} /> }} />
      <Output label="Arguments" value={held.arguments} whole />
      <Group gap="xs" h="2.25rem" wrap="nowrap">
        {held.status !== "pending" ? (
          <>
            <ApprovalStatus of={held} />
            <Text c="dimmed" truncate>
              {[held.decided_by && `Decided by ${held.decided_by}`, held.reason].filter(Boolean).join(": ")}
            </Text>
          </>
        ) : held.yours_to_decide ? (
          <>
            <Button disabled={!ready} loading={approve.isPending} onClick={() => approve.mutate()}>
              Approve
            </Button>
            <Button variant="default" onClick={() => openDialog(`Deny ${title}?`, <Denial id={held.id} />)}>
              Deny
            </Button>
          </>
        ) : (
          <Text c="dimmed">Someone who manages the {held.guardrail ? "guardrail" : held.account.kind} decides.</Text>
        )}
      </Group>
    </Section>
  );
}

function Denial({ id }: { id: string }) {
  const form = useFields<{ reason?: string }>({});
  return (
    <DialogForm
      verb="Deny"
      danger
      submit={() => client.POST("/approvals/{approval}/deny", { params: { path: { approval: id } }, body: form.value })}
    >
      <Textarea label="Reason" description="The caller is told this." {...bind.text(form, "reason")} />
    </DialogForm>
  );
}
