import { api } from "../api/client";
import { isModel, stateOf, useResources } from "../api/resources";
import { openNewConnection } from "../connectors/NewConnection";
import { visibility } from "../resource/parts";
import { QueryTable } from "../ui/DataTable";
import { Named, Status } from "../ui/display";
import { AddButton } from "../ui/fields";
import { Section } from "../ui/Page";
import { Empty } from "../ui/states";

export function Models() {
  return (
    <>
      <Section
        title="Models"
        description="Prompts, agents and the builder use them. Their keys stay in qbash."
        actions={<AddButton onClick={() => openNewConnection({ category: "models" })}>Add model</AddButton>}
      >
        <QueryTable
          label="Models"
          query={useResources("account")}
          only={isModel}
          empty={
            <Empty title="No models yet" text="Add Anthropic, OpenAI, or one that you host with Ollama or llama.cpp." />
          }
          columns={{
            Name: (account) => (
              <Named
                name={account.name}
                note={account.default_model && "The builder prefers it"}
                to={`/connectors/${account.id}`}
              />
            ),
            Model: (account) => account.model,
            State: (account) => <Status of={stateOf(account)} />,
            Access: visibility,
          }}
        />
      </Section>
      <Section title="Usage" description="In the last 30 days.">
        <QueryTable
          label="Usage"
          query={api.useQuery("get", "/usage", {}, { select: ({ results }) => results })}
          empty={
            <Empty title="No model has been called" text="Run a prompt or an agent, and its tokens are counted here." />
          }
          columns={{
            Member: (total) => total.member,
            Model: (total) => <Named name={total.account ?? "Deleted"} note={total.model} />,
            Calls: (total) => total.calls.toLocaleString(),
            "Tokens read": (total) => total.input_tokens.toLocaleString(),
            "Tokens written": (total) => total.output_tokens.toLocaleString(),
          }}
        />
      </Section>
    </>
  );
}
