import type { Task } from "../api/types";
import { SHOWN_ONCE, TokenForm, TokenTable } from "../resource/Tokens";
import { openDialog, showOnce } from "../ui/dialogs";
import { AddButton } from "../ui/fields";
import { Section } from "../ui/Page";
export function Keys({ task }: { task: Task }) {
  const create = () =>
    openDialog(
      "New access key",
      <TokenForm task={task.id} onDone={(key) => showOnce("Access key", key, SHOWN_ONCE)} />,
    );
  return (
    <Section
      title="Access keys"
      description={
        <>
          Each can only start this task, with <code>POST /api/v1/tasks/{task.id}/runs</code>, and follow those runs.
        </>
      }
      actions={<AddButton onClick={create}>New access key</AddButton>}
    >
      <TokenTable label="Access keys" task={task.id} advice="Make one for each program that calls it." />
    </Section>
  );
}
