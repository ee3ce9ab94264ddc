import { Anchor, Group, Loader, Stack } from "@mantine/core";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { FileView, isView } from "../runs/AppView";
import { StopButton, Waiting } from "../runs/parts";
import { Bubble } from "../ui/Bubble";
import { Named, Status } from "../ui/display";
import { Markdown } from "../ui/Markdown";
import { Problem } from "../ui/states";
import { size } from "../ui/words";

type Turn = Schemas["Turn"];

export const isGoing = (turn?: Turn) =>
  ["queued", "running", "awaiting_retry", "terminating"].includes(turn?.status ?? "");

/** One message to an agent, and its reply as far as that has come. */
export function Exchange({ turn }: { turn: Turn }) {
  const going = isGoing(turn);
  return (
    <>
      <Bubble mine>
        {turn.message}
        <Files files={turn.attachments} />
      </Bubble>
      <Bubble>
        <Stack gap={6}>
          {turn.plan && (
            <Stack gap={4} component="ol" aria-label="Plan" p={0} m={0}>
              {turn.plan.map(({ name, status }, index) => (
                <Group key={index} component="li" gap="xs" wrap="nowrap">
                  <Status of={going || status === "done" ? status : "not_done"} />
                  {name}
                </Group>
              ))}
            </Stack>
          )}
          {turn.reply && <Markdown text={turn.reply} />}
          {turn.error && <Problem error={new Error(turn.error)} />}
          <Files files={turn.files.filter((file) => !isView(file))} />
          <Group gap="xs">
            {going && <Loader size="xs" type="dots" role="img" aria-label="Working" />}
            <Anchor component={Link} to={`/runs/${turn.execution_id}`} fz="xs">
              Its steps
            </Anchor>
            {going && <StopButton run={turn} />}
          </Group>
        </Stack>
      </Bubble>
      {turn.files.filter(isView).map((file) => (
        <FileView key={file.file_id} file={file} />
      ))}
      {going && <Waiting run={turn} />}
    </>
  );
}

function Files({ files }: { files: Schemas["TurnFiles"] }) {
  return files.map((file) => (
    <Named key={file.file_id} name={file.name} note={size(file.size)} to={`/files/${file.file_id}`} />
  ));
}
