import { Button } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useNavigate } from "react-router";
import { client, data } from "../api/client";
import type { Schemas } from "../api/types";
import { NameFields, visibility } from "../resource/parts";
import { ResourceTable } from "../resource/ResourceTable";
import { DialogForm, openDialog } from "../ui/dialogs";
import { Named } from "../ui/display";
import { useFields } from "../ui/editing";
import { Page } from "../ui/Page";
import { matches } from "../ui/words";
import { describeDetection } from "./checks";
export function GuardrailsPage() {
  return (
    <Page
      title="Guardrails"
      description="Checks on what goes to tools and models, and on what comes back. Attach one to a server, a task or the organization."
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => openDialog("New guardrail", <NewGuardrail />)}>
          New guardrail
        </Button>
      }
    >
      <ResourceTable
        kind="guardrail"
        shows={(guardrail, search) => matches(search, guardrail.name, guardrail.description)}
        advice="Choose New guardrail. It begins by masking personal data and credentials."
        columns={{
          Name: (guardrail) => (
            <Named name={guardrail.name} note={guardrail.description} to={`/guardrails/${guardrail.id}`} />
          ),
          "Looks for": (guardrail) => guardrail.detects.map(describeDetection).join(", "),
          Access: (guardrail) => (guardrail.organization_wide ? "Holds for every call" : visibility(guardrail)),
          Owner: (guardrail) => guardrail.owner,
        }}
      />
    </Page>
  );
}

function NewGuardrail() {
  const navigate = useNavigate();
  const form = useFields<Schemas["NewGuardrail"]>({
    name: "",
    checks: [
      { detect: "pii", action: "mask" },
      { detect: "secrets", action: "mask" },
    ],
  });
  const create = async () =>
    navigate(`/guardrails/${(await data(client.POST("/guardrails", { body: form.value }))).id}`);
  return (
    <DialogForm verb="Create" submit={create}>
      <NameFields editing={form} />
    </DialogForm>
  );
}
