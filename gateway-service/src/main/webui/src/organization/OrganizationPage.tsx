import { lazy, Suspense } from "react";
import { api } from "../api/client";
import { useDraft } from "../ui/draft";
import { Page, PageTabs } from "../ui/Page";
import { SaveBar } from "../ui/SaveBar";
import { Loaded } from "../ui/states";
import { AllowedConnectors } from "./AllowedConnectors";
import { Audit } from "./Audit";
import { Members } from "./Members";
import { Models } from "./Models";
import { Projects } from "./Projects";
import { Pruned } from "./Pruned";
import { type Policies, savePolicies, usePolicies } from "./policies";
import { Settings } from "./Settings";

const Usage = lazy(async () => ({ default: (await import("./Usage")).Usage }));

export function OrganizationPage() {
  return (
    <Loaded query={api.useQuery("get", "/organization")}>
      {({ name, role }) => (
        <Page title={name} description="Who belongs to this organization, and what they may use.">
          {role === "administrator" ? <ForAdministrators /> : <PageTabs panels={SHARED} />}
        </Page>
      )}
    </Loaded>
  );
}

const SHARED = {
  Members: <Members />,
  Projects: <Projects />,
  Models: <Models />,
  Usage: (
    <Suspense>
      <Usage />
    </Suspense>
  ),
  Pruned: <Pruned />,
};

function ForAdministrators() {
  return <Loaded query={usePolicies()}>{(saved) => <Administration saved={saved} />}</Loaded>;
}

function Administration({ saved }: { saved: Policies }) {
  const draft = useDraft(saved, savePolicies);
  return (
    <>
      <PageTabs
        panels={{
          ...SHARED,
          "Allowed connectors": <AllowedConnectors editing={draft} />,
          "Audit trail": <Audit />,
          Settings: <Settings editing={draft} />,
        }}
      />
      <SaveBar draft={draft} />
    </>
  );
}
