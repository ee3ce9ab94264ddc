import { pageOf } from "../api/resources";
import type { Schemas } from "../api/types";

/** Where to see to a notice. */
export function linkOf({ kind, execution_id, subject }: Schemas["InboxEntry"]): string | undefined {
  if (kind === "approval_waiting") {
    return "/inbox";
  }
  return ["run_failed", "question_waiting"].includes(kind) && execution_id ? `/runs/${execution_id}` : pageOf(subject);
}
