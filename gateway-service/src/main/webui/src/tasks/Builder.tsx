import { Anchor, Button, Group, Loader, Stack, Textarea } from "@mantine/core";
import { useEffect, useState } from "react";
import { Link, useNavigate } from "react-router";
import { client } from "../api/client";
import { useAction } from "../api/hooks";
import { isModel, useResources } from "../api/resources";
import { Bubble } from "../ui/Bubble";
import { Status } from "../ui/display";
import { Markdown } from "../ui/Markdown";
import { FINISHED } from "../ui/SaveBar";
import { Empty, Problem } from "../ui/states";
import { BuilderLog } from "./BuilderLog";
import { BuilderModel } from "./BuilderModel";
import { type Turn, useBuilding, useUnsent } from "./building";

/** @param blocked whether there are unsaved edits, which the builder would not see */
export function Builder({ task, blocked }: { task?: string; blocked?: boolean }) {
  const navigate = useNavigate();
  const { earlier, last, send, forget, failure } = useBuilding(task);
  const [text, setText] = useUnsent("message", task);
  const [tests, setTests] = useUnsent("tests", task);
  const [model, setModel] = useState<string>();
  const running = last?.status === "running";
  const made = task || running ? undefined : last?.task_id;
  const models = useResources("account").data?.filter(isModel);

  useEffect(() => {
    if (made) {
      navigate(`/tasks/${made}?beside=builder`, { ...FINISHED, replace: true });
    }
  }, [made, navigate]);

  if (models?.length === 0) {
    return (
      <Empty title="The builder needs a model" text="Add one, and it can write and test tasks from a description.">
        <Button component={Link} to="/organization?tab=models">
          Add a model
        </Button>
      </Empty>
    );
  }

  const say = (said: string) =>
    send.mutate(
      { text: said, model, tests: (!last && tests) || undefined },
      {
        onSuccess: () => {
          setText("");
          setTests("");
        },
      },
    );
  return (
    <Stack gap="sm">
      <BuilderLog earlier={earlier}> {last && <Reply turn={last} />}</BuilderLog>
      <Group gap="xs">
        {last?.question?.options?.map((option) => (
          <Button key={option} variant="default" size="xs" onClick={() => say(option)}>
            {option}
          </Button>
        ))}
      </Group>
      <Textarea
        label={last?.question ? "Your answer" : task || last ? "What should change?" : "What should it do?"}
        description={
          blocked
            ? "Save or discard your changes first. The builder works on what is saved."
            : !task && !last && "Describe it, or paste a SPEC.md."
        }
        autosize
        minRows={task ? 3 : 6}
        maxRows={16}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {!task && !last && (
        <Textarea
          label="Tests that it must pass"
          description="Optional: a pytest module, which the builder cannot change."
          autosize
          maxRows={16}
          spellCheck={false}
          value={tests}
          onChange={({ target }) => setTests(target.value)}
        />
      )}
      <Problem error={failure} />
      <Group gap="xs">
        <Button disabled={blocked || running || !text.trim()} loading={send.isPending} onClick={() => say(text)}>
          Send
        </Button>
        {last && (!running || failure) && (
          <Button variant="default" onClick={forget}>
            New conversation
          </Button>
        )}
        <BuilderModel value={model} onChange={setModel} />
      </Group>
    </Stack>
  );
}

function Reply({ turn }: { turn: Turn }) {
  return (
    <Bubble>
      <Markdown text={turn.message} />
      <TurnStatus status={turn.question ? "question" : turn.status} run={turn.execution_id} />
    </Bubble>
  );
}

export function TurnStatus({ status, run }: { status: string; run: string }) {
  const stop = useAction(() => client.POST("/runs/{id}/stop", { params: { path: { id: run } } }));
  return (
    <Group gap="xs" mt={6}>
      {status === "running" ? <Loader size="xs" type="dots" /> : <Status of={status} />}
      <Anchor component={Link} to={`/runs/${run}`} fz="xs">
        Its steps
      </Anchor>
      {status === "running" && (
        <Button variant="default" size="compact-xs" onClick={() => stop.mutate()}>
          Stop
        </Button>
      )}
    </Group>
  );
}
