import { Button, Grid, NavLink, Paper } from "@mantine/core";
import { useState } from "react";
import { client } from "../api/client";
import { usePages } from "../api/hooks";
import type { Task } from "../api/types";
import { More } from "../ui/DataTable";
import { Time } from "../ui/display";
import type { Draft } from "../ui/draft";
import { Section } from "../ui/Page";
import { confirmReplacing } from "../ui/SaveBar";
import { Loaded } from "../ui/states";
import { RevisionDiff } from "./Publishing";

export function Revisions({ task, draft }: { task: Task; draft: Draft<Task> }) {
  const [chosen, choose] = useState<number>();
  const number = chosen ?? task.draft_revision ?? task.revision;
  const params = { path: { task: task.id, number } };
  const revisions = usePages(["revisions", task.id], (cursor) =>
    client.GET("/tasks/{task}/revisions", { params: { path: { task: task.id }, query: { cursor, limit: 20 } } }),
  );
  // Only what callers have had before goes back to them without its tests.
  const wasPublished = revisions.data?.some((revision) => revision.number === number && revision.published);
  const restore = () =>
    confirmReplacing(
      draft,
      `Restore revision ${number}?`,
      wasPublished ? "It is saved again as the newest, and runs use it from then on." : "It becomes the draft again.",
      "Restore",
      async () => {
        await client.POST("/tasks/{task}/revisions/{number}/restore", {
          params: { ...params, query: { draft: !wasPublished } },
        });
        choose(undefined);
      },
    );
  const earlier = revisions.data?.find((revision) => revision.published && revision.number < task.revision)?.number;
  const rollBack = () =>
    confirmReplacing(draft, `Go back to revision ${earlier}?`, "Callers get it again at once.", "Go back", () =>
      client.POST("/tasks/{task}/rollback", { params: { path: { task: task.id } } }),
    );
  const standing = (of: number) =>
    of === task.revision ? ", published" : of === task.draft_revision ? ", the draft" : "";
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Paper withBorder p={6}>
          <Loaded query={revisions}>
            {(list) =>
              list.map((revision) => (
                <NavLink
                  key={revision.number}
                  component="button"
                  bdrs="md"
                  active={revision.number === number}
                  aria-current={revision.number === number}
                  onClick={() => choose(revision.number)}
                  label={`Revision ${revision.number}${standing(revision.number)}`}
                  description={
                    <>
                      <Time at={revision.created_at} /> · {revision.author}
                    </>
                  }
                />
              ))
            }
          </Loaded>
          <More query={revisions} />
        </Paper>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <Section
          title={`Changes in revision ${number}`}
          actions={
            number === task.revision
              ? earlier && (
                  <Button variant="default" onClick={rollBack}>
                    Go back to revision {earlier}
                  </Button>
                )
              : number !== task.draft_revision && (
                  <Button variant="default" onClick={restore}>
                    Restore
                  </Button>
                )
          }
        >
          <RevisionDiff task={task} number={number} />
        </Section>
      </Grid.Col>
    </Grid>
  );
}
