import { Button, Group, Stack, Stepper, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { client, data } from "../api/client";
import { useAction } from "../api/hooks";
import { session } from "../api/session";
import type { Schemas } from "../api/types";
import { NameFields } from "../resource/parts";
import { useFields } from "../ui/editing";
import { Page, Section } from "../ui/Page";
import { FINISHED, LeaveGuard } from "../ui/SaveBar";
import { Problem } from "../ui/states";
import { count } from "../ui/words";
import { useKnownSources } from "./knownSources";
import { Guidance, Review } from "./Review";
import { SourcePicker } from "./SourcePicker";

const tryName = (body: Schemas["NewServer"]) =>
  data(client.POST("/servers", { params: { query: { dry_run: true } }, body }));

/** Slugs are shared by all organizations, so only the registry knows which one a name gets. */
function useSuggestedSlug(typed: string, wanted: boolean): string {
  const [name] = useDebouncedValue(typed, 250);
  const trial = useQuery({
    queryKey: ["slug", name],
    queryFn: () => tryName({ name }),
    enabled: wanted && name !== "",
  });
  return (name === typed && trial.data?.slug) || "";
}

export function NewServerPage() {
  const navigate = useNavigate();
  const [step, setStep] = useState(0);
  const form = useFields<Partial<Schemas["NewServer"]>>({});
  const { name = "", sources = [] } = form.value;
  const known = useKnownSources(sources);
  const body = { ...form.value, name };
  const suggested = useSuggestedSlug(name, form.value.slug === undefined);

  const advance = useAction(
    async () => {
      if (step === 2) {
        const server = await data(client.POST("/servers", { body }));
        return navigate(`/servers/${server.id}?tab=connect`, FINISHED);
      }
      if (step === 0) {
        await tryName({ name, slug: form.value.slug });
      }
      setStep(step + 1);
    },
    { shownInPlace: true },
  );

  return (
    <Page title="New server" back={["MCP Servers", "/servers"]}>
      <LeaveGuard when={name !== ""} />
      <Stepper active={step} onStepClick={setStep} allowNextStepsSelect={false} size="sm" maw="36rem">
        <Stepper.Step label="Name" />
        <Stepper.Step label="Add tools" />
        <Stepper.Step label="Review" />
      </Stepper>
      {step === 0 && (
        <Section title="About the server">
          <form
            id="step"
            onSubmit={(event) => {
              event.preventDefault();
              advance.mutate();
            }}
          >
            <Stack maw="36rem">
              <NameFields editing={form} />
              <TextInput
                label="URL slug"
                description="Lower-case letters, digits and hyphens."
                pattern="[a-z0-9][a-z0-9\-]{0,62}"
                value={form.value.slug ?? suggested}
                onChange={({ target }) => form.change({ slug: target.value })}
                required={form.value.slug !== undefined}
              />
              <Text c="dimmed">
                Its address will be {session.public_url}/mcp/execution/{(form.value.slug ?? suggested) || "…"}
              </Text>
            </Stack>
          </form>
        </Section>
      )}
      {step === 1 && (
        <Section title="Add tools" description={`${count(sources.length, "source")} chosen.`}>
          <SourcePicker sources={sources} known={known} onChange={(list) => form.change({ sources: list })} />
        </Section>
      )}
      {step === 2 && (
        <>
          <Section title="Tools" description="Open a source to choose and rename its tools.">
            <Review editing={form} />
          </Section>
          <Guidance editing={form} />
        </>
      )}
      <Problem error={advance.error} />
      <Group justify="flex-end" gap="xs">
        {step > 0 && (
          <Button variant="default" onClick={() => setStep(step - 1)}>
            Back
          </Button>
        )}
        <Button
          loading={advance.isPending}
          {...(step === 0 ? { type: "submit", form: "step" } : { onClick: () => advance.mutate() })}
        >
          {["Add tools", "Review", "Create server"][step]}
        </Button>
      </Group>
    </Page>
  );
}
