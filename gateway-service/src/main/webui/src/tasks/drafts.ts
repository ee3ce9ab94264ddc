import { saveInParts } from "../api/resources";
import type { Task } from "../api/types";
import { type Draft, useDraft } from "../ui/draft";

/** What no revision holds, so that saving it takes effect at once. */
const UNVERSIONED = [
  "name",
  "description",
  "owner",
  "access",
  "project",
  "shares",
  "status",
  "triggers",
  "on_failure",
  "guardrails",
];

/** A task that has no callers yet needs no second revision. */
export const savesDrafts = (task: Task) => task.status === "active" || task.draft_revision !== undefined;

/** Edits a task as its draft revision has it. */
export function useTaskDraft(task: Task): Draft<Task> {
  const drafted = Object.entries(task.draft ?? {}).map(([key, value]) => [key, value ?? undefined]);
  return useDraft<Task>({ ...task, ...Object.fromEntries(drafted) }, (changes, version) =>
    saveInParts("task", task.id, changes, version, (key) => savesDrafts(task) && !UNVERSIONED.includes(key)),
  );
}
