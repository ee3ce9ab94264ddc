import { CodeEditor } from "../ui/CodeEditor";
import { DeleteSection } from "../resource/parts";
import { Empty } from "../ui/states";
import { Loaded } from "../ui/states";
import { NameFields } from "../resource/parts";
import { Page } from "../ui/Page";
import { PageTabs } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import type { Schemas } from "../api/types";
import { Section } from "../ui/Page";
import { Sharing } from "../resource/Sharing";
import { Stack } from "@mantine/core";
import { UsedBy } from "../resource/parts";
import { edits } from "../api/resources";
import { manages } from "../api/resources";
import { useParams } from "react-router";
import { useResource } from "../api/resources";
import { useResourceDraft } from "../resource/parts";
import { css } from "@codemirror/lang-css";

const CSS = css();
const LIST = "/apps?tab=design-systems";

export function DesignPage() {
  return <Loaded query={useResource("design", useParams().id)}>{(design) => <Opened design={design} />}</Loaded>;
}

function Opened({ design }: { design: Schemas["Design"] }) {
  const draft = useResourceDraft("design", design);
  return (
    <Page title={design.name} description={design.description} back={["Design systems", LIST]}>
      <PageTabs panels={{
        CSS: edits(design) ? <CodeEditor label="CSS" language={CSS} value={draft.value.css ?? ""} onChange={(text) => draft.change({ css: text })} />
          : <Empty title="Only its editors see its CSS" text="You can choose it for an app of yours." />,
        Access: manages(design) && <Sharing kind="design" editing={draft} />,
        Settings: manages(design) && (
          <>
            <Section title="General"><Stack maw="36rem"><NameFields editing={draft} /></Stack></Section>
            <UsedBy resource={design} />
            <DeleteSection kind="design" resource={design} list={LIST} consequence="Its apps go back to the plain design system." />
          </>
        ),
      }} />
      <SaveBar draft={draft} />
    </Page>
  );
}
