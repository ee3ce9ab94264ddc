import { css } from "@codemirror/lang-css";
import { Stack } from "@mantine/core";
import { useParams } from "react-router";
import { edits, manages, useResource } from "../api/resources";
import type { Schemas } from "../api/types";
import { DeleteSection, NameFields, UsedBy, useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { CodeEditor } from "../ui/CodeEditor";
import { Page, PageTabs, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Empty, Loaded } from "../ui/states";

const CSS = css();
const LIST = "/apps?tab=design-systems";

export function DesignPage() {
  return <Loaded query={useResource("design", useParams().id)}>{(design) => <Opened design={design} />}</Loaded>;
}

function Opened({ design }: { design: Schemas["Design"] }) {
  const draft = useResourceDraft("design", design);
  return (
    <Page title={design.name} description={design.description} back={["Design systems", LIST]}>
      <PageTabs
        panels={{
          CSS: edits(design) ? (
            <CodeEditor
              label="CSS"
              language={CSS}
              value={draft.value.css ?? ""}
              onChange={(text) => draft.change({ css: text })}
            />
          ) : (
            <Empty title="Only its editors see its CSS" text="You can choose it for an app of yours." />
          ),
          Access: manages(design) && <Sharing kind="design" editing={draft} />,
          Settings: manages(design) && (
            <>
              <Section title="General">
                <Stack maw="36rem">
                  <NameFields editing={draft} />
                </Stack>
              </Section>
              <UsedBy resource={design} />
              <DeleteSection
                kind="design"
                resource={design}
                list={LIST}
                consequence="Its apps go back to the plain design system."
              />
            </>
          ),
        }}
      />
      <SaveBar draft={draft} />
    </Page>
  );
}
