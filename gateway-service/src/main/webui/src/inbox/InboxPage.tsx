import { Button, Checkbox, Group, Text } from "@mantine/core";
import { useState } from "react";
import { client } from "../api/client";
import { useAction, usePages } from "../api/hooks";
import type { Schemas } from "../api/types";
import { QueryTable, RowButton } from "../ui/DataTable";
import { openDialog } from "../ui/dialogs";
import { Named, Time } from "../ui/display";
import { Page, PageTabs } from "../ui/Page";
import { Empty, Problem } from "../ui/states";
import { count, sentence } from "../ui/words";
import { ApprovalCards, ApprovalStatus } from "./ApprovalCards";
import { linkOf } from "./links";

const REFRESH_MS = 5000;

const useApprovals = (status?: "pending") =>
  usePages(
    ["approvals", status],
    (cursor) => client.GET("/approvals", { params: { query: { status, cursor, limit: 25 } } }),
    REFRESH_MS,
  );

export function InboxPage() {
  return (
    <Page
      title="Inbox"
      description="Calls and questions that wait for you, runs that failed, and tools that changed upstream."
    >
      <PageTabs
        panels={{
          Open: (
            <>
              <HeldCalls />
              <Notices />
            </>
          ),
          "All approvals": <Approvals />,
        }}
      />
    </Page>
  );
}

/** Calls that are held later are only counted until the person asks for them, so nothing moves under the pointer. */
function HeldCalls() {
  const pending = useApprovals("pending");
  const [shown, setShown] = useState<string[]>();
  const waiting = pending.data?.map(({ id }) => id) ?? [];
  if (!shown && pending.isSuccess && pending.isFetchedAfterMount) {
    setShown(waiting);
  }
  if (!shown) {
    return <Problem error={pending.error} />;
  }
  const unseen = waiting.filter((id) => !shown.includes(id));

  async function showMore() {
    const more = unseen.length > 0 ? unseen : (await pending.fetchNextPage()).data?.map(({ id }) => id);
    setShown((now) => [...new Set(now).union(new Set(more))]);
  }

  return (
    <>
      <ApprovalCards ids={shown} waiting={waiting} />
      <Group h="2.25rem" role="status">
        {unseen.length > 0 || pending.hasNextPage ? (
          <Button variant="light" loading={pending.isFetchingNextPage} onClick={showMore}>
            Show {unseen.length > 0 ? count(unseen.length, "new call") : "older calls"}
          </Button>
        ) : (
          <Text c="dimmed">No {shown.length > 0 && "other "}call waits for approval.</Text>
        )}
      </Group>
    </>
  );
}

const useMarkRead = () => useAction((ids: string[]) => client.POST("/inbox/read", { body: { ids } }));

function MarkRead({ entry }: { entry: Schemas["InboxEntry"] }) {
  const markRead = useMarkRead();
  return entry.read_at || markRead.isSuccess ? (
    <Text c="dimmed" lh="1.625rem">
      Read
    </Text>
  ) : (
    <RowButton onClick={() => markRead.mutate([entry.id])}>Mark as read</RowButton>
  );
}

function Notices() {
  const [withRead, setWithRead] = useState(false);
  const entries = usePages(
    ["inbox", withRead],
    (cursor) => client.GET("/inbox", { params: { query: { include_read: withRead, cursor } } }),
    REFRESH_MS,
  );
  const markRead = useMarkRead();
  const unread = (entries.data ?? []).filter((entry) => !entry.read_at).map(({ id }) => id);
  return (
    <>
      <Group justify="space-between">
        <Checkbox
          label="Show what you have read"
          checked={withRead}
          onChange={({ target }) => setWithRead(target.checked)}
        />
        <Button variant="default" disabled={unread.length === 0} onClick={() => markRead.mutate(unread.slice(0, 1000))}>
          Mark all as read
        </Button>
      </Group>
      <QueryTable
        label="Notices"
        query={entries}
        polledBy={({ id }) => id}
        empty={<Empty title="Nothing new" text="You hear here when a task of yours fails, or an account needs you." />}
        columns={{
          About: (entry) => (
            <Named
              name={entry.subject.name}
              note={sentence(entry.kind) + (entry.count > 1 ? `, ${entry.count} times` : "")}
              to={linkOf(entry)}
            />
          ),
          Message: (entry) => (
            <Text lineClamp={4} miw="14rem">
              {entry.message}
            </Text>
          ),
          Time: (entry) => <Time at={entry.last_at} />,
          Actions: (entry) => <MarkRead entry={entry} />,
        }}
      />
    </>
  );
}

function Approvals() {
  return (
    <QueryTable
      label="Approvals"
      query={useApprovals()}
      empty={
        <Empty
          title="No call has been held"
          text="Set a tool to Always ask on its account's page, and its calls wait here."
        />
      }
      columns={{
        Call: (held) => <Named name={held.operation} note={held.account.name} />,
        Status: (held) => <ApprovalStatus of={held} />,
        "Asked by": (held) => held.requested_by,
        "Decided by": (held) => [held.decided_by, held.reason].filter(Boolean).join(": "),
        Time: (held) => <Time at={held.created_at} />,
        Actions: (held) => (
          <RowButton onClick={() => openDialog("Held call", <ApprovalCards ids={[held.id]} waiting={[]} />, "lg")}>
            Open
          </RowButton>
        ),
      }}
    />
  );
}
