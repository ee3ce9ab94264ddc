import { Button, Group, Stack, Text, Textarea } from "@mantine/core";
import { useState } from "react";
import { client } from "../api/client";
import { useAction } from "../api/hooks";
import type { Run } from "../api/types";
import { ApprovalCards } from "../inbox/ApprovalCards";
import { confirm } from "../ui/dialogs";
import { Named, Output, Status } from "../ui/display";
import { Markdown } from "../ui/Markdown";
import { Section } from "../ui/Page";
import { Caution, Problem } from "../ui/states";
import { count, size } from "../ui/words";
import { useLogLines } from "./follow";

export function StopButton({ run }: { run: Pick<Run, "execution_id" | "status" | "finished_at"> }) {
  const stop = () =>
    confirm("Stop this run?", "What it has written stays.", "Stop", () =>
      client.POST("/runs/{id}/stop", { params: { path: { id: run.execution_id } } }),
    );
  return (
    !run.finished_at && (
      <Button color="red" variant="light" disabled={run.status === "terminating"} onClick={stop}>
        Stop
      </Button>
    )
  );
}

export function LogLines({ run, otherwise }: { run: Run; otherwise?: string }) {
  const { data, error } = useLogLines(run);
  if (data?.lines.length) {
    return <Output label="Log" value={data.lines.join("\n")} follow />;
  }
  return error ? <Problem error={error} /> : otherwise && <Text c="dimmed">{otherwise}</Text>;
}

interface TestResults {
  tests?: { name: string; outcome: string; message?: string }[];
}

export function Outcome({ run }: { run: Run }) {
  const { error, output, files, withheld, blocked } = run;
  return (
    <>
      {error && <Problem error={new Error(error.message)} />}
      {error?.traceback && <Output label="Traceback" value={error.traceback} />}
      {withheld && <Text c="dimmed">{withheld}</Text>}
      {run.mode === "test"
        ? (output as TestResults | undefined)?.tests?.map((test) => (
            <Stack key={test.name} gap={4}>
              <Group gap="xs" wrap="nowrap">
                <Status of={test.outcome} />
                <Text ff="monospace" size="xs">
                  {test.name}
                </Text>
              </Group>
              {test.message && <Output label={test.name} value={test.message} />}
            </Stack>
          ))
        : run.status === "success" && !withheld && <Output label="Output" value={output} />}
      {files?.map((file) => (
        <Named key={file.file_id} name={file.name} note={size(file.size)} to={`/files/${file.file_id}`} />
      ))}
      {blocked && blocked.count > 0 && (
        <>
          <Caution>A real run would have made {count(blocked.count, "write")}.</Caution>
          <Output label="Blocked writes" value={blocked.writes.map(({ name, inputs }) => ({ name, inputs }))} />
        </>
      )}
    </>
  );
}

/** What the run needs from the person who started it. */
export function Waiting({
  run,
  mine = true,
}: {
  run: Pick<Run, "execution_id" | "progress" | "finished_at">;
  mine?: boolean;
}) {
  const { approval_id, question } = run.progress ?? {};
  const [held, setHeld] = useState<string[]>([]);
  if (approval_id && !held.includes(approval_id)) {
    setHeld([...held, approval_id]);
  }
  return (
    <>
      {!run.finished_at && <ApprovalCards ids={held} waiting={approval_id ? [approval_id] : []} />}
      {question && mine && <Question key={question.gate_id} id={run.execution_id} {...question} />}
      {question && !mine && (
        <Section title="The agent has a question" description="Only the person who started this run can answer.">
          <Markdown text={question.question} />
        </Section>
      )}
    </>
  );
}

function Question({
  id,
  gate_id,
  question,
  options = [],
}: {
  id: string;
  gate_id: string;
  question: string;
  options?: string[];
}) {
  const [text, setText] = useState("");
  const answer = useAction((value: string) =>
    client.POST("/runs/{id}/answer", { params: { path: { id } }, body: { gate_id, value } }),
  );
  return (
    <Section title="The agent has a question">
      <Markdown text={question} />
      <Textarea label="Your answer" autosize value={text} onChange={({ target }) => setText(target.value)} />
      <Group gap="xs">
        <Button disabled={!text.trim()} loading={answer.isPending} onClick={() => answer.mutate(text)}>
          Answer
        </Button>
        {options.map((option) => (
          <Button key={option} variant="default" onClick={() => answer.mutate(option)}>
            {option}
          </Button>
        ))}
      </Group>
    </Section>
  );
}
