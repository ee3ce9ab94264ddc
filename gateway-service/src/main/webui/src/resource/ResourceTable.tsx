import { Group } from "@mantine/core";
import type { ReactNode } from "react";
import { type Kind, type Kinds, useResources } from "../api/resources";
import { QueryTable } from "../ui/DataTable";
import { SearchInput } from "../ui/fields";
import { useFilters } from "../ui/filters";
import { Empty } from "../ui/states";
import { sentence } from "../ui/words";

interface Props<K extends Kind> {
  kind: K;
  shows: (resource: Kinds[K], search: string) => boolean;
  /** What to do while there are none. */
  advice: string;
  columns: Record<string, (resource: Kinds[K]) => ReactNode>;
}

/** The resources of one kind, under a search box. */
export function ResourceTable<K extends Kind>({ kind, shows, advice, columns }: Props<K>) {
  const {
    value: { search },
    change,
  } = useFilters({ search: "" });
  return (
    <>
      <Group>
        <SearchInput label={`Search ${kind}s`} value={search} onChange={(search) => change({ search })} />
      </Group>
      <QueryTable<Kinds[K]>
        label={sentence(`${kind}s`)}
        query={useResources(kind)}
        only={(resource) => shows(resource, search)}
        empty={<Empty title={search ? `No ${kind} matches` : `No ${kind}s yet`} text={advice} />}
        columns={columns}
      />
    </>
  );
}
