import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { edits } from "../api/resources";
import type { Server } from "../api/types";
import { ToolChanges } from "../resource/ToolChanges";
import type { Draft } from "../ui/draft";
import { Section, TabSet } from "../ui/Page";
import { Caution } from "../ui/states";
import { useKnownSources } from "./knownSources";
import { Preview } from "./Preview";
import { Guidance, Review } from "./Review";
import { SourcePicker } from "./SourcePicker";

const ONLY = { execution: "task", memory: "folder", custom: undefined } as const;

export function PackageTab({ server, draft }: { server: Server; draft: Draft<Server> }) {
  const [adding, { toggle }] = useDisclosure();
  const known = useKnownSources(draft.value.sources);
  if (!edits(server)) {
    return <Preview server={server.id} />;
  }
  // A Memory connection has one folder.
  const picker = (server.type !== "memory" || adding || !draft.value.sources?.length) && (
    <Button variant="default" onClick={toggle} aria-expanded={adding}>
      {adding ? "Done adding" : "Add tools"}
    </Button>
  );
  return (
    <TabSet
      variant="pills"
      panels={{
        Edit: (
          <>
            <HeldBack server={server} edited={draft.value.sources !== server.sources} />
            <Section title="Tools" description="A saved change applies to the next call." actions={picker}>
              {adding ? (
                <SourcePicker
                  sources={draft.value.sources ?? []}
                  known={known}
                  onChange={(sources) => draft.change({ sources })}
                  only={ONLY[server.type ?? "custom"]}
                />
              ) : (
                <Review id={server.id} editing={draft} />
              )}
            </Section>
            <Guidance editing={draft} />
          </>
        ),
        Preview: (
          <>
            {draft.dirty && <Caution>This shows what is saved, without your changes.</Caution>}
            <Preview server={server.id} />
          </>
        ),
      }}
    />
  );
}

/** To serve them changes the sources, which would clash with unsaved edits of those. */
function HeldBack({ server, edited }: { server: Server; edited: boolean }) {
  const named = (key: "unseen" | "changed") =>
    (server.serving ?? [])
      .flatMap((source) => (source[key] ?? []).map((tool) => `${tool} (${source.name})`))
      .join(", ");
  const summary = [
    named("unseen") && `These tools are new upstream, or have begun to write, and are held back: ${named("unseen")}.`,
    named("changed") && `These tools have changed upstream, and are still served as they were: ${named("changed")}.`,
  ].filter(Boolean);
  return (
    summary.length > 0 && (
      <ToolChanges
        kind="server"
        id={server.id}
        summary={summary.join(" ") + (edited ? " Save or discard your changes before you serve them." : "")}
        action="Serve them"
        disabled={edited}
      />
    )
  );
}
