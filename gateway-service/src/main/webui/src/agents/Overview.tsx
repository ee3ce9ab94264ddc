import { Anchor, Button, Group } from "@mantine/core";
import { Link } from "react-router";
import type { Kind } from "../api/resources";
import { pageOf, useResources } from "../api/resources";
import type { Task } from "../api/types";
import { Facts } from "../ui/display";
import { Section } from "../ui/Page";
import { count, distinct } from "../ui/words";

type Use = string | { name: string };

const nameOf = (use: Use) => (typeof use === "string" ? use : use.name);

/** What an agent can reach, and what holds it back. */
export function Overview({ agent }: { agent: Task }) {
  const { uses = {}, model, guardrails = [] } = agent;
  const ofOrganization = useResources("guardrail").data?.filter((guardrail) => guardrail.organization_wide) ?? [];
  const plan = agent.agent?.plan;
  return (
    <Section title="At a glance">
      <Facts
        of={{
          Model: model && <Links of={{ account: [model] }} />,
          Tools: <Links of={{ account: uses.accounts, task: uses.tasks }} />,
          Knowledge: <Links of={{ folder: uses.folders, graph: uses.graphs }} />,
          Guardrails: <Links of={{ guardrail: distinct(...ofOrganization.map(nameOf), ...guardrails) }} />,
          Plan: Array.isArray(plan) ? count(plan.length, "step") : plan && "It drafts one, and waits for approval",
          Memory: agent.agent?.memory && "It keeps notes about each person",
        }}
      />
    </Section>
  );
}

function Links({ of }: { of: Partial<Record<Kind, Use[]>> }) {
  const all = Object.entries(of).flatMap(([kind, uses = []]) =>
    uses.map((use) => ({ kind: kind as Kind, name: nameOf(use) })),
  );
  return all.length === 0 ? (
    "None"
  ) : (
    <Group gap="sm">
      {all.map((used) => (
        <Used key={`${used.kind}/${used.name}`} {...used} />
      ))}
    </Group>
  );
}

function Used({ kind, name }: { kind: Kind; name: string }) {
  const found = useResources(kind).data?.find((resource) => resource.name === name);
  const page = found && pageOf({ kind, id: found.id });
  const state = found && "state" in found ? found.state : "connected";
  if (!page) {
    return <span>{name}</span>;
  }
  return (
    <Group gap={6}>
      <Anchor component={Link} to={page}>
        {name}
      </Anchor>
      {state !== "connected" && (
        <Button
          component={Link}
          to={`${page}?tab=connection`}
          size="compact-xs"
          color="yellow"
          variant="light"
          aria-label={`${state === "not_initialized" ? "Initialize" : "Connect"} ${name}`}
        >
          {state === "not_initialized" ? "Initialize" : "Connect"}
        </Button>
      )}
    </Group>
  );
}
