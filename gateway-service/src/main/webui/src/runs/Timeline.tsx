import { Anchor, Box, Button, Group, Stack, Text } from "@mantine/core";
import { Link } from "react-router";
import { client } from "../api/client";
import type { Run, Schemas } from "../api/types";
import { More } from "../ui/DataTable";
import { Output, Status } from "../ui/display";
import { Expander } from "../ui/Expander";
import { Section } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { duration } from "../ui/words";
import { elapsed, useGrowing } from "./follow";

type Step = Schemas["Step"];

export function useSteps(run: Run) {
  return useGrowing(run, "steps", (cursor) =>
    client.GET("/runs/{id}/steps", { params: { path: { id: run.execution_id }, query: { cursor } } }),
  );
}

const anchorOf = (step: Step) => `step-${step.number}`;

/** Reads on until it has every step, since the one that ended the run is among the last. */
export function FailedStep({ run }: { run: Run }) {
  const { data, hasNextPage, fetchNextPage, isFetching } = useSteps(run);
  const failed = data?.findLast((step) => step.status === "error");

  async function show() {
    let read = { data, hasNextPage, isError: false };
    while (read.hasNextPage && !read.isError) {
      read = await fetchNextPage();
    }
    const step = read.data?.findLast(({ status }) => status === "error") ?? read.data?.at(-1);
    requestAnimationFrame(() => step && document.getElementById(anchorOf(step))?.scrollIntoView());
  }

  return (
    (failed || hasNextPage) && (
      <Button variant="default" size="xs" w="fit-content" loading={isFetching} onClick={show}>
        Go to the failed step
      </Button>
    )
  );
}

export function Timeline({ run }: { run: Run }) {
  const steps = useSteps(run);
  return (
    <Section title="Steps">
      <Loaded query={steps}>
        {(list) => {
          const depths = new Map<number | undefined, number>();
          for (const step of list) {
            depths.set(step.number, (depths.get(step.parent) ?? -1) + 1);
          }
          return (
            <Stack gap={6}>
              {list.length === 0 && <Text c="dimmed">It has made no step. Each call of the SDK is one.</Text>}
              {list.map((step) => (
                <Box
                  key={step.number}
                  id={anchorOf(step)}
                  style={{ scrollMarginTop: "5rem" }}
                  ml={Math.min(4, depths.get(step.number) ?? 0) * 16}
                >
                  <StepCard step={step} run={run} />
                </Box>
              ))}
              <More query={steps} />
            </Stack>
          );
        }}
      </Loaded>
    </Section>
  );
}

function StepCard({ step, run }: { step: Step; run: Run }) {
  const took = elapsed({ finished_at: run.finished_at, ...step });
  const began = elapsed({ started_at: run.started_at, finished_at: step.started_at });
  const share = (milliseconds: number) => `${Math.min(100, (100 * milliseconds) / (elapsed(run) || 1))}%`;
  return (
    <Expander
      title={`${step.number}. ${step.name}`}
      startsOpen={step.status === "error"}
      beside={
        <>
          <Box
            w={140}
            h={6}
            bdrs="xl"
            bg="var(--mantine-color-default-border)"
            visibleFrom="sm"
            style={{ overflow: "hidden" }}
          >
            <Box
              h={6}
              bdrs="xl"
              ml={share(began)}
              w={share(took)}
              miw={3}
              bg={step.status === "error" ? "red.6" : "indigo.5"}
            />
          </Box>
          <Text c="dimmed" size="xs" w={64} ta="right">
            {duration(took)}
          </Text>
          <Group w={84} justify="flex-end">
            <Status of={step.status} />
          </Group>
        </>
      }
    >
      {step.error && <Problem error={new Error(step.error)} />}
      {Object.entries({ Inputs: step.inputs, Result: step.result })
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => (
          <Stack key={label} gap={2}>
            <Text c="dimmed" size="xs">
              {label}
            </Text>
            <Output label={`${label} of step ${step.number}`} value={value} />
          </Stack>
        ))}
      {step.inputs === undefined && step.result === undefined && (
        <Text c="dimmed">It has no values that you can see.</Text>
      )}
      {step.cut && <Text c="dimmed">A value was too long to keep whole.</Text>}
      {step.child_id && (
        <Anchor component={Link} to={`/runs/${step.child_id}`}>
          Open its run
        </Anchor>
      )}
    </Expander>
  );
}
