import { Button, Group, List, Paper, Stack, Text, Textarea } from "@mantine/core";
import { useEffect, useState } from "react";
import { useNavigate } from "react-router";
import { TurnStatus } from "../tasks/Builder";
import { BuilderLog } from "../tasks/BuilderLog";
import { BuilderModel } from "../tasks/BuilderModel";
import { useUnsent } from "../tasks/building";
import { Bubble } from "../ui/Bubble";
import { Markdown } from "../ui/Markdown";
import { Page } from "../ui/Page";
import { Caution, Problem } from "../ui/states";
import type { Build } from "./appBuilding";
import { useAppBuild } from "./appBuilding";

export function BuildAppPage() {
  return (
    <Page
      title="Build an app"
      back={["Apps", "/apps"]}
      description="A model drafts a plan for you to approve. Then it writes the page and its tasks, and tests them."
    >
      <Paper withBorder p="lg" maw="48rem">
        <AppBuilder />
      </Paper>
    </Page>
  );
}

/** The tool that takes what the person types, its argument for that, and the label of the field. */
function promptFor(build: Build | undefined, app: string | undefined): [tool: string, argument: string, label: string] {
  if (build?.status === "awaiting_approval") {
    return ["approve_app_plan", "feedback", "Or say what should change in the plan"];
  }
  if (build?.question) {
    return ["answer_app_question", "answer", "Your answer"];
  }
  return build || app
    ? ["revise_app", "message", "What should change?"]
    : ["create_app", "description", "What should it do?"];
}

/** @param blocked whether there are unsaved edits, which the builder would not see */
export function AppBuilder({ app, blocked }: { app?: string; blocked?: boolean }) {
  const navigate = useNavigate();
  const { earlier, build, send, forget, failure } = useAppBuild(app);
  const [text, setText] = useUnsent("app", app);
  const [model, setModel] = useState<string>();
  const [tool, argument, label] = promptFor(build, app);
  const takesModel = ["create_app", "revise_app"].includes(tool);
  const running = build?.status === "running";
  const made = app ? undefined : build?.app_id;

  useEffect(() => {
    if (made) {
      navigate(`/apps/${made}?tab=builder`, { replace: true });
    }
  }, [made, navigate]);

  const say = (said: string) =>
    send.mutate(
      [
        tool,
        { [argument]: said, approved: tool === "approve_app_plan" ? false : undefined, ...(takesModel && { model }) },
      ],
      {
        onSuccess: () => setText(""),
      },
    );
  return (
    <Stack gap="sm">
      <BuilderLog earlier={earlier}> {build && <BuildReply build={build} />}</BuilderLog>
      <Group gap="xs">
        {build?.status === "awaiting_approval" && (
          <Button onClick={() => send.mutate([tool, { approved: true }])}>Approve the plan</Button>
        )}
        {build?.question?.options.map((option) => (
          <Button key={option} variant="default" size="xs" onClick={() => say(option)}>
            {option}
          </Button>
        ))}
        {build?.status === "failed" && (
          <Button variant="default" disabled={blocked} onClick={() => send.mutate(["revise_app", { model }])}>
            Have it mended
          </Button>
        )}
      </Group>
      <Textarea
        label={label}
        description={blocked && "Save or discard your changes first. The builder works on what is saved."}
        autosize
        minRows={build || app ? 2 : 6}
        maxRows={16}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Problem error={failure} />
      <Group gap="xs">
        <Button disabled={blocked || running || !text.trim()} loading={send.isPending} onClick={() => say(text)}>
          Send
        </Button>
        {build && !running && (
          <Button variant="default" onClick={forget}>
            Start again
          </Button>
        )}
        {takesModel && <BuilderModel value={model} onChange={setModel} />}
      </Group>
    </Stack>
  );
}

function BuildReply({ build }: { build: Build }) {
  const { status, plan } = build;
  return (
    <Bubble>
      <Markdown text={build.message} />
      {status === "awaiting_approval" && plan && (
        <Stack gap={4} mt="xs" component="section" aria-label="Plan">
          <Text>
            <b>{plan.name}.</b> {plan.summary}
          </Text>
          <List type="ordered">
            {plan.steps.map((step) => (
              <List.Item key={step}>{step}</List.Item>
            ))}
          </List>
          {plan.tasks.map(({ name, description }) => (
            <Text key={name}>
              Task <b>{name}</b>: {description}
            </Text>
          ))}
        </Stack>
      )}
      {build.warnings.map((warning) => (
        <Caution key={warning}>{warning}</Caution>
      ))}
      <TurnStatus status={status} run={build.execution_id} />
    </Bubble>
  );
}
