import { Anchor, Badge, Button, Grid, Group, Stack } from "@mantine/core";
import { Link, useNavigate, useParams } from "react-router";
import { api, client, data } from "../api/client";
import { downloadFile } from "../api/files";
import { useAction } from "../api/hooks";
import { useResource } from "../api/resources";
import { session } from "../api/session";
import type { Run } from "../api/types";
import { RowButton } from "../ui/DataTable";
import { confirm } from "../ui/dialogs";
import { Facts, Named, Output, Status, Time } from "../ui/display";
import { Page, Section } from "../ui/Page";
import { Loaded } from "../ui/states";
import { duration, sentence, size } from "../ui/words";
import { Conversation } from "./Conversation";
import { elapsed, statusOf, useGrowing, useRun } from "./follow";
import { LogLines, Outcome, StopButton, Waiting } from "./parts";
import { Starter } from "./RunTable";
import { FailedStep, Timeline } from "./Timeline";

const TITLES_WITHOUT_TASK: Partial<Record<Run["mode"], string>> = {
  build: "A turn of the builder",
  code: "A snippet of run_code",
};

export function RunPage() {
  return <Loaded query={useRun(useParams().id ?? "")}>{(run) => <Opened key={run.execution_id} run={run} />}</Loaded>;
}

function Opened({ run }: { run: Run }) {
  const task = useResource("task", run.task_id).data;
  const inputs = api.useQuery("get", "/runs/{id}/inputs", { params: { path: { id: run.execution_id } } }).data;
  return (
    <Page
      title={task ? `Run of ${task.name}` : (TITLES_WITHOUT_TASK[run.mode] ?? "Run")}
      back={task ? [task.name, `/tasks/${task.id}?tab=runs`] : ["Runs", "/runs"]}
      badges={
        <Group gap="xs" role="status">
          <Status of={statusOf(run)} />
          {["preview", "test"].includes(run.mode) && <Badge color="gray">{sentence(run.mode)}</Badge>}
        </Group>
      }
      actions={
        <>
          <StopButton run={run} />
          {run.finished_at && run.mode === "live" && task?.status === "active" && inputs && <RerunButton run={run} />}
        </>
      }
    >
      <Grid>
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Stack>
            {run.finished_at && run.mode !== "build" && (
              <Section
                title="Result"
                description={
                  ["cancelled", "stopped"].includes(run.status) && !run.error && "It was stopped before it had one."
                }
              >
                <Outcome run={run} />
                {run.error && <FailedStep run={run} />}
              </Section>
            )}
            {(run.mode === "build" || (task && task.kind !== "script")) && <Conversation run={run} />}
            {run.mode === "code" && inputs && (
              <Section title="Code">
                <Output label="The snippet" value={inputs.code} />
              </Section>
            )}
            <Waiting run={run} mine={run.origin.member_id === session.person_id} />
            <Section title="Log">
              <LogLines run={run} otherwise="It has logged nothing. A script logs with qbash.log or print." />
            </Section>
            <Timeline run={run} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Stack>
            <Details run={run} />
            {run.mode !== "code" && inputs && Object.keys(inputs).length > 0 && (
              <Section title="Inputs">
                <Output label="Values of the inputs" value={inputs} />
              </Section>
            )}
            <Files run={run} />
          </Stack>
        </Grid.Col>
      </Grid>
    </Page>
  );
}

function RerunButton({ run }: { run: Run }) {
  const navigate = useNavigate();
  const rerun = () =>
    confirm(
      "Run it again?",
      "The published revision runs with the same inputs, and makes its writes again.",
      "Run",
      async () => {
        const started = await data(client.POST("/runs/{id}/rerun", { params: { path: { id: run.execution_id } } }));
        await navigate(`/runs/${started.execution_id}`);
      },
    );
  return (
    <Button variant="default" onClick={rerun}>
      Run again
    </Button>
  );
}

function Details({ run }: { run: Run }) {
  const { origin, usage } = run;
  return (
    <Section title="Details">
      <Facts
        of={{
          "Started by": <Starter origin={origin} />,
          Parent: origin.parent_id && (
            <Anchor component={Link} to={`/runs/${origin.parent_id}`}>
              Its run
            </Anchor>
          ),
          Time: <Time at={run.created_at} />,
          Duration: run.started_at && duration(elapsed(run)),
          Revision: run.task_id && run.revision,
          Attempts: run.attempts > 1 && run.attempts,
          [run.error ? "Next attempt" : "Goes on"]: run.next_attempt_at && <Time at={run.next_attempt_at} />,
          Tokens:
            usage && `${usage.input_tokens.toLocaleString()} read, ${usage.output_tokens.toLocaleString()} written`,
          Id: run.execution_id,
        }}
      />
    </Section>
  );
}

function Files({ run }: { run: Run }) {
  const files = useGrowing(run, "files", () =>
    client.GET("/runs/{id}/files", { params: { path: { id: run.execution_id } } }),
  ).data;
  const download = useAction(downloadFile);
  return (
    files?.[0] && (
      <Section title="Files">
        {files.map((file) => (
          <Group key={file.file_id} justify="space-between" wrap="nowrap">
            <Named name={file.name} note={size(file.size)} to={`/files/${file.file_id}`} />
            <RowButton onClick={() => download.mutate(file)}>Download</RowButton>
          </Group>
        ))}
      </Section>
    )
  );
}
