import { changeResource } from "../api/resources";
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
  return useDraft<Task>({ ...task, ...Object.fromEntries(drafted) }, async (changes, version) => {
    let saved: Pick<Partial<Task>, "version" | "warnings"> = { version };
    for (const draft of [true, false]) {
      const part = Object.entries(changes).filter(
        ([key]) => draft === (savesDrafts(task) && !UNVERSIONED.includes(key)),
      );
      if (part.length > 0) {
        const query = { expected_version: saved.version, draft: draft || undefined };
        const { version, warnings = [] } = await changeResource("task", task.id, Object.fromEntries(part), query);
        saved = { version, warnings: [...(saved.warnings ?? []), ...warnings] };
      }
    }
    return saved;
  });
}
