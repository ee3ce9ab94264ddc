import { Group, Select } from "@mantine/core";
import { client } from "../api/client";
import { useHandles, usePages } from "../api/hooks";
import { useResources } from "../api/resources";
import type { Run } from "../api/types";
import * as bind from "../ui/bind";
import { QueryTable } from "../ui/DataTable";
import { Named, Status, Time } from "../ui/display";
import { DateTimeField } from "../ui/fields";
import { useFilters } from "../ui/filters";
import { Empty } from "../ui/states";
import { duration, options, sentence } from "../ui/words";
import { elapsed, statusOf } from "./follow";

const STATUSES = options([
  "queued",
  "running",
  "awaiting_retry",
  "success",
  "error",
  "timeout",
  "cancelled",
  "stopped",
]);

interface Filter {
  task?: string;
  status?: Run["status"];
  started_by?: string;
  until?: string;
}

/** Who or what started a run. */
export function Starter({ origin }: Pick<Run, "origin">) {
  const handles = useHandles();
  const unknown = handles.size > 0 && "A former member";
  return origin.cause === "call"
    ? (handles.get(origin.member_id) ?? unknown)
    : sentence(origin.trigger ?? origin.cause);
}

export function RunTable({ task }: { task?: string }) {
  const filter = useFilters<Filter>({ task, status: undefined, started_by: undefined, until: undefined });
  const members = [...useHandles().values()];
  const tasks = useResources("task").data ?? [];
  const runs = usePages(
    ["runs", filter.value],
    (cursor) => client.GET("/runs", { params: { query: { ...filter.value, cursor, limit: 50 } } }),
    3000,
  );
  return (
    <>
      <Group gap="xs">
        {!task && (
          <Select
            aria-label="Task"
            placeholder="Any task"
            clearable
            searchable
            data={tasks.map(({ id, name }) => ({ value: id, label: name }))}
            {...bind.choice(filter, "task")}
          />
        )}
        <Select
          aria-label="Status"
          placeholder="Any status"
          clearable
          data={STATUSES}
          {...bind.choice(filter, "status")}
        />
        <Select
          aria-label="Started by"
          placeholder="Started by anyone"
          clearable
          searchable
          data={members}
          {...bind.choice(filter, "started_by")}
        />
        <DateTimeField
          aria-label="Started before"
          leftSection="Before"
          leftSectionWidth={60}
          {...bind.any(filter, "until")}
        />
      </Group>
      <QueryTable<Run>
        label="Runs"
        query={runs}
        polledBy={(run) => run.execution_id}
        empty={
          <Empty
            title="No runs"
            text="A run is listed here when a task is called or triggered. Previews and tests are not."
          />
        }
        columns={{
          Run: (run) => <Named name={<Time at={run.created_at} />} to={`/runs/${run.execution_id}`} />,
          ...(task
            ? { Revision: (run) => run.revision }
            : { Task: (run) => tasks.find(({ id }) => id === run.task_id)?.name }),
          Status: (run) => <Status of={statusOf(run)} />,
          "Started by": (run) => <Starter origin={run.origin} />,
          Duration: (run) => run.started_at && duration(elapsed(run)),
        }}
      />
    </>
  );
}
