import { Stack, Text } from "@mantine/core";
import { useParams } from "react-router";
import { manages, useResource, useResources } from "../api/resources";
import type { Schemas } from "../api/types";
import { DeleteSection, NameFields, useResourceDraft } from "../resource/parts";
import { Sharing } from "../resource/Sharing";
import { References } from "../ui/display";
import { Page, Section } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Loaded } from "../ui/states";

const LIST = "/organization?tab=projects";

export function ProjectPage() {
  return <Loaded query={useResource("project", useParams().id)}>{(project) => <Opened project={project} />}</Loaded>;
}

function Opened({ project }: { project: Schemas["Project"] }) {
  const draft = useResourceDraft("project", project);
  const all = {
    server: useResources("server"),
    task: useResources("task"),
    folder: useResources("folder"),
    graph: useResources("graph"),
    app: useResources("app"),
    account: useResources("account"),
  };
  const contents = Object.entries(all).flatMap(([kind, { data = [] }]) =>
    data.filter((resource) => resource.project === project.name).map(({ id, name }) => ({ kind, id, name })),
  );
  return (
    <Page title={project.name} description={project.description} back={["Projects", LIST]}>
      <Section title="In this project">
        {contents.length > 0 ? (
          <References list={contents} />
        ) : (
          <Text c="dimmed">Nothing yet. Choose it as the Project wherever you share something.</Text>
        )}
      </Section>
      {manages(project) && (
        <>
          <Sharing kind="project" editing={draft} />
          <Section title="General">
            <Stack maw="36rem">
              <NameFields editing={draft} />
            </Stack>
          </Section>
          <DeleteSection
            kind="project"
            resource={project}
            list={LIST}
            consequence="What is in it stays, and is no longer shared through it."
          />
        </>
      )}
      <SaveBar draft={draft} />
    </Page>
  );
}
