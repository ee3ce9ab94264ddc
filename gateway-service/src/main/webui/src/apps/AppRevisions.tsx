import { Button } from "@mantine/core";
import { api, client } from "../api/client";
import { usePages } from "../api/hooks";
import type { App } from "../api/types";
import { QueryTable, RowButton } from "../ui/DataTable";
import { Diff } from "../ui/Diff";
import { confirm, DialogForm, openDialog } from "../ui/dialogs";
import { Time } from "../ui/display";
import type { Draft } from "../ui/draft";
import { Section } from "../ui/Page";
import { confirmReplacing } from "../ui/SaveBar";
import { Loaded } from "../ui/states";

function Changes({ app, number }: { app: App; number: number }) {
  const params = { path: { app: app.id, number } };
  return (
    <Loaded query={api.useQuery("get", "/apps/{app}/revisions/{number}/diff", { params })}>
      {({ diff }) => <Diff text={diff} />}
    </Loaded>
  );
}

export function AppDraftNotice({ app, revision, unsaved }: { app: App; revision: number; unsaved: boolean }) {
  const path = { app: app.id };
  const discard = () =>
    confirm("Discard the draft?", `It stays in the history, as revision ${revision}.`, "Discard", () =>
      client.DELETE("/apps/{app}/draft", { params: { path } }),
    );
  const publish = () =>
    client.POST("/apps/{app}/publish", { params: { path, query: { expected_revision: revision } } });
  const review = () =>
    openDialog(
      `Publish revision ${revision}?`,
      <DialogForm verb="Publish" submit={publish}>
        <Changes app={app} number={revision} />
      </DialogForm>,
      "xl",
    );
  return (
    <Section
      title="Draft"
      description={
        app.revision
          ? `Viewers get revision ${app.revision} until you publish your changes.`
          : "Nobody can open it until you publish it."
      }
      actions={
        <>
          {app.revision && (
            <Button variant="default" disabled={unsaved} onClick={discard}>
              Discard the draft
            </Button>
          )}
          <Button disabled={unsaved} onClick={review}>
            Review and publish
          </Button>
        </>
      }
    />
  );
}

export function AppRevisions({ app, draft }: { app: App; draft: Draft<App> }) {
  const revisions = usePages(["app revisions", app.id], (cursor) =>
    client.GET("/apps/{app}/revisions", { params: { path: { app: app.id }, query: { cursor, limit: 20 } } }),
  );
  const restore = (number: number) =>
    confirmReplacing(
      draft,
      `Restore revision ${number}?`,
      "It becomes the draft, which you can preview and publish.",
      "Restore",
      () =>
        client.POST("/apps/{app}/revisions/{number}/restore", {
          params: { path: { app: app.id, number }, query: { draft: true } },
        }),
    );
  return (
    <QueryTable
      label="Revisions"
      query={revisions}
      empty={null}
      columns={{
        Revision: ({ number }) =>
          `${number}${number === app.revision ? ", published" : number === app.draft_revision ? ", the draft" : ""}`,
        Author: ({ author }) => author,
        Saved: ({ created_at }) => <Time at={created_at} />,
        Actions: ({ number }) => (
          <>
            <RowButton
              onClick={() => openDialog(`Changes in revision ${number}`, <Changes app={app} number={number} />, "xl")}
            >
              Changes
            </RowButton>
            {number !== app.revision && number !== app.draft_revision && (
              <RowButton onClick={() => restore(number)}>Restore</RowButton>
            )}
          </>
        ),
      }}
    />
  );
}
