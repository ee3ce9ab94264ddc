import { Anchor, Group, Select } from "@mantine/core";
import { lazy, Suspense } from "react";
import { Link } from "react-router";
import { api, client } from "../api/client";
import { useHandles, useMe, usePages } from "../api/hooks";
import { edits } from "../api/resources";
import type { Schemas } from "../api/types";
import { describeFired } from "../guardrails/checks";
import * as bind from "../ui/bind";
import { QueryTable, RowButton } from "../ui/DataTable";
import { openDialog } from "../ui/dialogs";
import { Facts, Status, Time } from "../ui/display";
import { useFilters } from "../ui/filters";
import { Empty } from "../ui/states";
import { duration, options, sentence, size } from "../ui/words";
import { type CallFilter, logOf, OFFICIAL_ADDRESSES, RANGES, type Range, since } from "./periods";

const Charts = lazy(async () => ({ default: (await import("./Charts")).Charts }));

const REFRESH_MS = 5000;
const DEFAULT_RANGE = "Last 24 hours";

const statusOf = ({ status }: Schemas["Call"]) => (status === "running" ? "handed_off" : status);

/** Without a server, it is the official one's. */
export function Logs({ server }: { server?: Schemas["Resource"] }) {
  const form = useFilters<CallFilter & { range: Range }>({
    range: DEFAULT_RANGE,
    caller: undefined,
    tool: undefined,
    status: undefined,
    address: undefined,
  });
  const { range: chosen, ...filter } = form.value;
  const range = Object.hasOwn(RANGES, chosen) ? chosen : DEFAULT_RANGE;
  const { route, path } = logOf(server?.id);
  const { isAdministrator } = useMe();
  const members = [...useHandles().values()];
  const inRange = { params: { path, query: { since: since(range) } } };
  const tools = api.useQuery("get", `${route}/stats`, inRange).data?.results ?? [];
  const calls = usePages(
    ["calls", server?.id, form.value],
    (cursor) =>
      client.GET(route, {
        params: { path, query: { ...filter, since: since(range), cursor, limit: 50 } },
      }),
    REFRESH_MS,
  );
  return (
    <>
      <Group gap="xs">
        <Select aria-label="Period" data={Object.keys(RANGES)} {...bind.choice(form, "range")} />
        {!server && (
          <Select
            aria-label="Address"
            placeholder="Any address"
            clearable
            data={OFFICIAL_ADDRESSES}
            {...bind.choice(form, "address")}
          />
        )}
        {(server ? edits(server) : isAdministrator) && (
          <Select
            aria-label="Caller"
            placeholder="Any caller"
            clearable
            searchable
            data={members}
            {...bind.choice(form, "caller")}
          />
        )}
        <Select
          aria-label="Tool"
          placeholder="Any tool"
          clearable
          searchable
          data={tools.map(({ tool }) => tool)}
          {...bind.choice(form, "tool")}
        />
        <Select
          aria-label="Status"
          placeholder="Any status"
          clearable
          data={[...options(["success", "error"]), { value: "running", label: "Handed off" }]}
          {...bind.choice(form, "status")}
        />
      </Group>
      {calls.data?.[0] && (
        <Suspense>
          <Charts server={server?.id} filter={filter} range={range} latest={calls.data[0].id} />
        </Suspense>
      )}
      <QueryTable
        label="Calls"
        query={calls}
        polledBy={(call) => String(call.id)}
        empty={<Empty title="No calls" text="Widen the filters, or connect an application and ask it to use a tool." />}
        columns={{
          Tool: (call) => <code>{call.tool}</code>,
          Status: (call) => <Status of={statusOf(call)} />,
          Caller: (call) => call.caller,
          Time: (call) => <Time at={call.started_at} />,
          Duration: (call) => duration(call.duration_ms),
          Actions: (call) => (
            <RowButton onClick={() => openDialog(call.tool, <Details call={call} />, "lg")}>Details</RowButton>
          ),
        }}
      />
    </>
  );
}

function Details({ call }: { call: Schemas["Call"] }) {
  return (
    <Facts
      of={{
        Status: <Status of={statusOf(call)} />,
        Meaning:
          call.status === "running" &&
          "The caller got an execution id, as the call was slow or waited for approval. How it ended is not in this log.",
        Error: call.error,
        Guardrails: call.fired_checks?.map(describeFired).join("; "),
        Caller: call.caller,
        Address: call.address,
        Authentication: call.authentication === "oauth" ? "OAuth" : sentence(call.authentication),
        Time: <Time at={call.started_at} />,
        Duration: duration(call.duration_ms),
        "Argument names": call.argument_names.join(", ") || "None",
        "Response size": size(call.response_bytes),
        Run: call.run_url && (
          <Anchor component={Link} to={`/runs/${call.execution_id}`}>
            View run
          </Anchor>
        ),
      }}
    />
  );
}
