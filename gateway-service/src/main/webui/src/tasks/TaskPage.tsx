import { Badge, Grid, Stack } from "@mantine/core";
import { useParams } from "react-router";
import { Chat } from "../agents/Chat";
import { Notes } from "../agents/Notes";
import { Overview } from "../agents/Overview";
import { edits, manages, useResource } from "../api/resources";
import type { Task } from "../api/types";
import { Sharing } from "../resource/Sharing";
import { RunTable } from "../runs/RunTable";
import { Status } from "../ui/display";
import type { Draft } from "../ui/draft";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Loaded } from "../ui/states";
import { sentence } from "../ui/words";
import { Bindings } from "./Bindings";
import { Definition } from "./Definition";
import { useTaskDraft } from "./drafts";
import { Endpoint } from "./Endpoint";
import { Inputs } from "./Inputs";
import { Keys } from "./Keys";
import { Packages } from "./Packages";
import { ActivateButton, DraftNotice } from "./Publishing";
import { Revisions } from "./Revisions";
import { Settings } from "./Settings";
import { State } from "./State";
import { Triggers } from "./Triggers";
import { Variables } from "./Variables";
import { Launcher, Workbench } from "./Workbench";

export function TaskPage() {
  return <Loaded query={useResource("task", useParams().id)}>{(task) => <Opened task={task} />}</Loaded>;
}

function Opened({ task }: { task: Task }) {
  const draft = useTaskDraft(task);
  const runs = <RunTable task={task.id} />;
  const isAgent = task.kind === "agent";
  const chat = isAgent && task.status === "active" && task.data_logging === "full" && <Chat agent={task} />;
  const notes = isAgent && <Notes task={task.id} />;
  const launcher = (
    <>
      <Section title="Run it">
        <Launcher task={task} />
      </Section>
      {runs}
    </>
  );
  return (
    <Page
      title={task.name}
      description={task.description}
      back={["Tasks", "/tasks"]}
      badges={
        <>
          <Status of={task.status ?? ""} />
          <Badge color="gray">
            {sentence(task.kind ?? "")}, revision {task.revision}
          </Badge>
        </>
      }
      actions={
        edits(task) && task.status === "draft" && !task.draft_revision && <ActivateButton task={task} draft={draft} />
      }
    >
      {task.draft_revision && <DraftNotice task={task} draft={draft} revision={task.draft_revision} />}
      {edits(task) ? (
        <PageTabs
          panels={{
            [task.kind === "script" ? "Code" : "Instructions"]: <Code task={task} draft={draft} />,
            Chat: chat,
            Notes: task.agent?.memory && notes,
            Inputs: <Inputs task={task} editing={draft} />,
            Bindings: task.kind !== "prompt" && <Bindings editing={draft} />,
            Environment: task.kind === "script" && (
              <>
                <Variables editing={draft} />
                <Packages draft={draft} />
              </>
            ),
            Triggers: <Triggers task={task} editing={draft} />,
            Runs: runs,
            State: task.kind === "script" && <State task={task} />,
            Revisions: <Revisions task={task} draft={draft} />,
            Sharing: (
              <>
                {manages(task) && <Sharing kind="task" editing={draft} />}
                <Keys task={task} />
                <Endpoint task={task} editing={draft} />
              </>
            ),
            Settings: <Settings task={task} editing={draft} />,
          }}
        />
      ) : isAgent ? (
        <PageTabs panels={{ Chat: chat, Runs: launcher, Notes: notes, Keys: <Keys task={task} /> }} />
      ) : (
        launcher
      )}
      <SaveBar draft={draft} />
    </Page>
  );
}

function Code({ task, draft }: { task: Task; draft: Draft<Task> }) {
  return (
    <Grid>
      <Grid.Col span={{ base: 12, lg: 7 }}>
        <Definition editing={draft} />
      </Grid.Col>
      <Grid.Col span={{ base: 12, lg: 5 }}>
        <Stack>
          {task.kind === "agent" && <Overview agent={draft.value} />}
          <Workbench task={task} draft={draft} />
        </Stack>
      </Grid.Col>
    </Grid>
  );
}
