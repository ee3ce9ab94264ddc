import { Checkbox, Group, SegmentedControl, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { client } from "../api/client";
import { usePages } from "../api/hooks";
import { edits } from "../api/resources";
import type { Folder, Schemas } from "../api/types";
import { QueryTable } from "../ui/DataTable";
import { Named, Time } from "../ui/display";
import { SearchInput } from "../ui/fields";
import { useFilters } from "../ui/filters";
import { Empty } from "../ui/states";

export function Documents({ folder }: { folder: Folder }) {
  const { value, change } = useFilters({ search: "", by: "Keyword", archived: "" });
  const { search, by } = value;
  const archived = value.archived !== "";
  const [query] = useDebouncedValue(search.trim(), 250);
  return (
    <>
      <Group>
        <SearchInput label="Search documents" value={search} onChange={(search) => change({ search })} />
        {folder.searchable_by_ai && (
          <SegmentedControl
            aria-label="Search by"
            size="xs"
            data={["Keyword", "Meaning"]}
            value={by}
            onChange={(by) => change({ by })}
          />
        )}
        {!query && (
          <Checkbox
            ml="auto"
            label="Archived"
            checked={archived}
            onChange={({ target }) => change({ archived: target.checked ? "true" : "" })}
          />
        )}
      </Group>
      {query ? (
        <Hits folder={folder.id} query={query} byMeaning={by === "Meaning" && folder.searchable_by_ai === true} />
      ) : (
        <List folder={folder.id} archived={archived} writes={edits(folder)} />
      )}
    </>
  );
}

function List({ folder, archived, writes }: { folder: string; archived: boolean; writes: boolean }) {
  const documents = usePages(["documents", folder, archived], (cursor) =>
    client.GET("/folders/{folder}/documents", { params: { path: { folder }, query: { archived, cursor } } }),
  );
  return (
    <QueryTable
      label="Documents"
      query={documents}
      empty={
        archived ? (
          <Empty
            title="Nothing is archived"
            text="An archived document leaves lists and searches, and can be brought back."
          />
        ) : (
          <Empty
            title="No documents"
            text={`${writes ? "Write one with New document, or drop files on Import." : "Those who may write here can add some."} Archived ones are listed apart.`}
          />
        )
      }
      columns={{
        Name: (document) => <Named name={document.name} to={document.memory_id} />,
        Version: (document) => document.version,
        Changed: (document) => <Time at={document.updated_at} />,
      }}
    />
  );
}

function Hits({ folder, query, byMeaning }: { folder: string; query: string; byMeaning: boolean }) {
  const hits = usePages(["hits", folder, query, byMeaning], (cursor) =>
    client.GET(byMeaning ? "/folders/{folder}/vector-search" : "/folders/{folder}/search", {
      params: { path: { folder }, query: { query, cursor } },
    }),
  );
  return (
    <QueryTable<Schemas["Hit"]>
      label="Results"
      query={hits}
      empty={<Empty title="Nothing matches" text="Try other words." />}
      columns={{
        Name: (hit) => <Named name={hit.name} note={hit.heading} to={hit.memory_id} />,
        Passage: (hit) => (
          <Text lineClamp={3} maw="44rem">
            {hit.excerpt}
          </Text>
        ),
        ...(byMeaning && { Similarity: (hit) => hit.similarity?.toFixed(2) }),
      }}
    />
  );
}
