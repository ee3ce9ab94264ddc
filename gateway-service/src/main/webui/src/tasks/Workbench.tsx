import { Anchor, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { type FormEvent, useRef } from "react";
import { Link, useSearchParams } from "react-router";
import { client, data } from "../api/client";
import { useAction } from "../api/hooks";
import { edits } from "../api/resources";
import type { Task, Values } from "../api/types";
import { InputField } from "../resource/InputFields";
import type { Input } from "../resource/inputs";
import { statusOf, useRun } from "../runs/follow";
import { LogLines, Outcome, StopButton, Waiting } from "../runs/parts";
import * as bind from "../ui/bind";
import { Status } from "../ui/display";
import type { Draft } from "../ui/draft";
import { useFields } from "../ui/editing";
import { useFilters } from "../ui/filters";
import { TabSet } from "../ui/Page";
import { requireReadable } from "../ui/readable";
import { Loaded, Problem } from "../ui/states";
import { sentence } from "../ui/words";
import { Builder } from "./Builder";

interface Props {
  task: Task;
  draft?: Draft<Task>;
}

export function Workbench({ task, draft }: Required<Props>) {
  const [query] = useSearchParams();
  return (
    <TabSet
      variant="pills"
      chosen={query.get("beside")}
      panels={{
        Try: (
          <Paper withBorder p="md">
            <Launcher task={task} draft={draft} />
          </Paper>
        ),
        Builder: (
          <Paper withBorder p="md">
            <Builder task={task.id} blocked={draft.dirty} />
          </Paper>
        ),
      }}
    />
  );
}

/** What was entered for an input is not shown, and so not sent, once the input has another type. */
const keyOf = ({ name, type = "text" }: Input) => `${type}/${name}`;

export function Launcher({ task, draft }: Props) {
  const form = useFields<Values>({});
  const latest = useFilters<{ run?: string }>({ run: undefined });
  const element = useRef<HTMLFormElement>(null);
  const inputs = (draft?.value ?? task).inputs ?? [];
  const start = useAction(
    async (what: string) => {
      if (what !== "tests" && element.current) {
        requireReadable(element.current);
      }
      if (draft?.dirty && !(await draft.save())) {
        return;
      }
      const params = { path: { task: task.id } };
      const body = { inputs: Object.fromEntries(inputs.map((input) => [input.name, form.value[keyOf(input)]])) };
      const run = await data(
        what === "tests"
          ? client.POST("/tasks/{task}/tests", { params })
          : what === "preview"
            ? client.POST("/tasks/{task}/previews", { params, body })
            : client.POST("/tasks/{task}/runs", { params, body }),
      );
      latest.change({ run: run.execution_id });
    },
    { shownInPlace: true },
  );

  function submit(event: FormEvent) {
    event.preventDefault();
    start.mutate(((event.nativeEvent as SubmitEvent).submitter as HTMLButtonElement).value);
  }

  const verb = (action: string) => (draft?.dirty ? `Save and ${action}` : sentence(action));
  const drafting = draft?.dirty || task.draft_revision !== undefined;
  const busy = (what: string) => start.isPending && start.variables === what;
  return (
    <Stack>
      <form ref={element} onSubmit={submit}>
        <Stack gap="sm" maw="36rem">
          {inputs
            .filter(({ name }) => name)
            .map((input) => (
              <InputField key={keyOf(input)} input={input} {...bind.any(form, keyOf(input))} />
            ))}
          <Group gap="xs">
            {edits(task) && (
              <Button type="submit" value="preview" loading={busy("preview")}>
                {verb("preview")}
              </Button>
            )}
            {task.status === "active" && !drafting && (
              <Button type="submit" value="run" variant={edits(task) ? "default" : "filled"} loading={busy("run")}>
                Run
              </Button>
            )}
            {draft?.value.tests && (
              <Button type="submit" value="tests" variant="default" formNoValidate loading={busy("tests")}>
                {verb("test")}
              </Button>
            )}
          </Group>
          {edits(task) && (
            <Text c="dimmed" size="xs">
              A preview reads for real, and its writes are blocked.{" "}
              {drafting &&
                task.status === "active" &&
                "Previews and tests use your draft. To run it for real, publish it."}
            </Text>
          )}
        </Stack>
      </form>
      <Problem error={start.error} />
      {latest.value.run && !start.isPending && !start.error && <Latest key={latest.value.run} id={latest.value.run} />}
    </Stack>
  );
}

function Latest({ id }: { id: string }) {
  return (
    <Loaded query={useRun(id)}>
      {(run) => (
        <Stack gap="sm">
          <Group justify="space-between">
            <Group gap="xs" role="status">
              <Status of={statusOf(run)} />
              <Anchor component={Link} to={`/runs/${id}`}>
                Open the run
              </Anchor>
            </Group>
            <StopButton run={run} />
          </Group>
          <Waiting run={run} />
          <Outcome run={run} />
          {run.mode !== "test" && <LogLines run={run} />}
        </Stack>
      )}
    </Loaded>
  );
}
