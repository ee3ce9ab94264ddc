import type { ComponentType } from "react";
import { createBrowserRouter } from "react-router";
import { openSession } from "./api/session";
import { Crash, NotFound, Starting } from "./shell/Fallbacks";
import { Shell } from "./shell/Shell";
import { closeDialog } from "./ui/dialogs";

/** Each page's code is fetched when it is first opened. */
function page<Name extends string>(path: string, name: Name, load: () => Promise<Record<Name, ComponentType>>) {
  return { path, lazy: async () => ({ Component: (await load())[name] }), ErrorBoundary: Crash };
}

const AREAS = [
  page("", "HomePage", () => import("./home/HomePage")),
  page("servers", "ServersPage", () => import("./servers/ServersPage")),
  page("servers/new", "NewServerPage", () => import("./servers/NewServerPage")),
  page("servers/official", "OfficialServerPage", () => import("./servers/OfficialServerPage")),
  page("servers/:id", "ServerPage", () => import("./servers/ServerPage")),
  page("tasks", "TasksPage", () => import("./tasks/TasksPage")),
  page("tasks/build", "BuildPage", () => import("./tasks/BuildPage")),
  page("tasks/:id", "TaskPage", () => import("./tasks/TaskPage")),
  page("apps", "AppsPage", () => import("./apps/AppsPage")),
  page("apps/build", "BuildAppPage", () => import("./apps/AppBuilder")),
  page("apps/:id", "AppPage", () => import("./apps/AppPage")),
  page("designs/:id", "DesignPage", () => import("./apps/DesignPage")),
  page("runs", "RunsPage", () => import("./runs/RunsPage")),
  page("runs/:id", "RunPage", () => import("./runs/RunPage")),
  page("files/:id", "FilePage", () => import("./runs/FilePage")),
  page("memory", "FoldersPage", () => import("./memory/FoldersPage")),
  page("memory/:id", "FolderPage", () => import("./memory/FolderPage")),
  page("memory/:id/:document", "DocumentPage", () => import("./memory/DocumentPage")),
  page("graphs", "GraphsPage", () => import("./graphs/GraphsPage")),
  page("graphs/:id", "GraphPage", () => import("./graphs/GraphPage")),
  page("guardrails", "GuardrailsPage", () => import("./guardrails/GuardrailsPage")),
  page("guardrails/:id", "GuardrailPage", () => import("./guardrails/GuardrailPage")),
  page("connectors", "ConnectorsPage", () => import("./connectors/ConnectorsPage")),
  page("connectors/:id", "AccountPage", () => import("./connectors/AccountPage")),
  page("inbox", "InboxPage", () => import("./inbox/InboxPage")),
  page("developers", "DevelopersPage", () => import("./developers/DevelopersPage")),
  page("organization", "OrganizationPage", () => import("./organization/OrganizationPage")),
  page("organization/projects/:id", "ProjectPage", () => import("./organization/ProjectPage")),
  { path: "*", Component: NotFound },
];

const SIGNED_IN = {
  loader: openSession,
  shouldRevalidate: () => false,
  HydrateFallback: Starting,
  ErrorBoundary: Crash,
};

export const router = location.pathname.startsWith("/apps/")
  ? createBrowserRouter([
      { ...SIGNED_IN, children: [page("apps/:slug", "OpenedApp", () => import("./apps/OpenedApp"))] },
    ])
  : createBrowserRouter([{ ...SIGNED_IN, Component: Shell, children: AREAS }], { basename: "/console" });

// A dialog belongs to the page that opened it.
let shown = router.state.location.pathname;
router.subscribe(({ location }) => {
  if (location.pathname !== shown) {
    shown = location.pathname;
    closeDialog();
  }
});
