import { SegmentedControl, TextInput } from "@mantine/core";
import { useState } from "react";
import { client } from "../api/client";
import { useAction, useHandles, usePages } from "../api/hooks";
import type { Graph, Schemas } from "../api/types";
import { QueryTable, RowButton } from "../ui/DataTable";
import { confirm, DialogForm, openDialog } from "../ui/dialogs";
import { Empty } from "../ui/states";
import { options } from "../ui/words";
import { factColumns } from "./factColumns";

const STATES = ["proposed", "flagged", "accepted", "rejected"] as const;

type Decision = { decision: "accept" | "reject" | "delete"; valid_until?: string };

export function ReviewQueue({ graph }: { graph: Graph }) {
  const [status, setStatus] = useState<(typeof STATES)[number]>("proposed");
  const path = { graph: graph.id };
  const facts = usePages(
    ["facts", graph.id, status],
    (cursor) => client.GET("/graphs/{graph}/facts", { params: { path, query: { status, cursor } } }),
    10_000,
  );
  const send = (id: string, decision: Decision) =>
    client.POST("/graphs/{graph}/reviews", { params: { path }, body: { fact_ids: [id], ...decision } });
  const review = useAction(([id, decision]: [string, Decision]) => send(id, decision));

  function actions({ fact_id: id, status: now, flag }: Schemas["Fact"]) {
    const end = () =>
      openDialog(
        "When was it last true?",
        <LastDay submit={(valid_until) => send(id, { decision: "accept", valid_until })} />,
      );
    const erase = () =>
      confirm("Erase this fact?", "Nothing is kept of it, so it can be proposed again.", "Erase", () =>
        send(id, { decision: "delete" }),
      );
    return (
      <>
        {(now !== "accepted" || flag) && (
          <RowButton onClick={() => review.mutate([id, { decision: "accept" }])}>
            {now === "accepted" ? "Still true" : "Accept"}
          </RowButton>
        )}
        {now === "accepted" && <RowButton onClick={end}>No longer true</RowButton>}
        {now === "rejected" ? (
          <RowButton danger onClick={erase}>
            Erase
          </RowButton>
        ) : (
          <RowButton danger onClick={() => review.mutate([id, { decision: "reject" }])}>
            Reject
          </RowButton>
        )}
      </>
    );
  }

  return (
    <>
      <SegmentedControl
        aria-label="Which facts"
        w="fit-content"
        data={options(STATES)}
        value={status}
        onChange={setStatus}
      />
      <QueryTable
        label="Facts"
        query={facts}
        empty={
          <Empty
            title={`No ${status} facts`}
            text="Assistants, tasks and the graph's model propose facts. A fact is flagged when its source changes."
          />
        }
        idOf={(fact) => fact.fact_id}
        columns={{ ...factColumns(useHandles()), Actions: actions }}
      />
    </>
  );
}

function LastDay({ submit }: { submit: (day: string) => Promise<unknown> }) {
  const [day, setDay] = useState("");
  return (
    <DialogForm verb="Save" submit={() => submit(day)}>
      <TextInput
        label="Last day"
        description="The fact stays in the graph's history."
        type="date"
        max="9999-12-31"
        required
        value={day}
        onChange={({ target }) => setDay(target.value)}
      />
    </DialogForm>
  );
}
