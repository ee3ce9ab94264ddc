import { Text } from "@mantine/core";
import { api } from "../api/client";
import { edits, stateOf, useResources } from "../api/resources";
import { linkOf } from "../inbox/links";
import { DataTable } from "../ui/DataTable";
import { Named, Status } from "../ui/display";
import { Section } from "../ui/Page";
import { Loaded } from "../ui/states";

/** The unread notices, and the accounts that do not work and that this person can mend. */
export function Attention() {
  const inbox = api.useQuery("get", "/inbox", {}, { select: ({ results }) => results, refetchInterval: 10_000 });
  const accounts = (useResources("account").data ?? []).filter(
    (account) => edits(account) && ["failing", "needs_reconnection", "not_initialized"].includes(stateOf(account)),
  );
  return (
    <Section title="Needs attention">
      <Loaded query={inbox}>
        {(notices) => (
          <DataTable
            label="Needs attention"
            rows={[
              ...notices.map((notice) => ({
                id: notice.id,
                name: notice.subject.name,
                text: notice.message,
                state: notice.kind,
                to: linkOf(notice),
              })),
              ...accounts
                .filter(
                  (account) =>
                    !notices.some(({ kind, subject }) => kind === account.state && subject.id === account.id),
                )
                .map((account) => ({
                  id: account.id,
                  name: account.name,
                  text: account.problem,
                  state: stateOf(account),
                  to: `/connectors/${account.id}`,
                })),
            ]}
            empty={<Text c="dimmed">Nothing waits for you, and nothing of yours has failed.</Text>}
            columns={{
              About: ({ name, text, to }) => <Named name={name} note={text} to={to} />,
              State: ({ state }) => <Status of={state} />,
            }}
          />
        )}
      </Loaded>
    </Section>
  );
}
