import { Button, Group, SegmentedControl } from "@mantine/core";
import { IconPlus, IconSparkles } from "@tabler/icons-react";
import { Link } from "react-router";
import { useResources } from "../api/resources";
import { visibility } from "../resource/parts";
import { QueryTable } from "../ui/DataTable";
import { openDialog } from "../ui/dialogs";
import { Named, Status, Time } from "../ui/display";
import { SearchInput } from "../ui/fields";
import { useFilters } from "../ui/filters";
import { Page } from "../ui/Page";
import { Empty } from "../ui/states";
import { matches, options, sentence } from "../ui/words";
import { NewTask } from "./NewTask";
import { ImportForm } from "./Transfer";

export function TasksPage() {
  const {
    value: { search, kind },
    change,
  } = useFilters({ search: "", kind: "all" });
  return (
    <Page
      title="Tasks"
      description="Python scripts, prompts and agents. Any of them can be a tool, run on a schedule, or answer a webhook."
      actions={
        <>
          <Button variant="default" onClick={() => openDialog("Import a task", <ImportForm />)}>
            Import
          </Button>
          <Button component={Link} to="/tasks/build" variant="default" leftSection={<IconSparkles size={16} />}>
            Build from a description
          </Button>
          <Button leftSection={<IconPlus size={16} />} onClick={() => openDialog("New task", <NewTask />)}>
            New task
          </Button>
        </>
      }
    >
      <Group>
        <SearchInput label="Search tasks" value={search} onChange={(search) => change({ search })} />
        <SegmentedControl
          aria-label="Kind"
          size="xs"
          data={options(["all", "script", "prompt", "agent"])}
          value={kind}
          onChange={(kind) => change({ kind })}
        />
      </Group>
      <QueryTable
        label="Tasks"
        query={useResources("task")}
        only={(task) => ["all", task.kind].includes(kind) && matches(search, task.name, task.description)}
        empty={
          <Empty
            title={search || kind !== "all" ? "No task matches" : "No tasks yet"}
            text="Write one with New task, or describe one and let the builder write it."
          />
        }
        columns={{
          Name: (task) => <Named name={task.name} note={task.description} to={`/tasks/${task.id}`} />,
          Kind: (task) => sentence(task.kind ?? ""),
          Status: (task) => <Status of={task.status ?? ""} />,
          Access: visibility,
          Changed: (task) => <Time at={task.updated_at} />,
        }}
      />
    </Page>
  );
}
