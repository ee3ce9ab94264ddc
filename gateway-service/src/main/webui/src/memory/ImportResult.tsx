import { Progress, Stack, Text } from "@mantine/core";
import type { Schemas } from "../api/types";
import { count } from "../ui/words";

/** The progress of an import or a sync, or what came of it. */
export function ImportResult({ job }: { job: Schemas["Import"] }) {
  const counts = (["created", "updated", "unchanged", "archived", "kept", "conflicts", "skipped", "failed"] as const)
    .filter((key) => job[key] > 0)
    .map((key) => `${job[key]} ${key === "conflicts" ? "in conflict" : key}`);
  const error = job.would_archive
    ? `Nothing was ${job.source ? "archived" : "changed"}, since this would have archived ${count(job.would_archive, "document")}.`
    : job.error;
  return (
    <Stack gap={4}>
      {!job.finished_at && <Progress aria-label="Progress of the import" value={(100 * job.done) / (job.total || 1)} />}
      <Text>{job.finished_at ? counts.join(", ") : `${job.done} of ${job.total}`}</Text>
      {[error, ...job.failures.map(({ path, error }) => `${path}: ${error}`)].filter(Boolean).map((problem) => (
        <Text key={problem} c="var(--mantine-color-error)" size="xs">
          {problem}
        </Text>
      ))}
      {job.warnings?.map(({ path, warning }) => (
        <Text key={path} c="dimmed" size="xs">
          {path}: {warning}
        </Text>
      ))}
    </Stack>
  );
}
