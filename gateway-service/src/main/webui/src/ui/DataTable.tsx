import { Button, Paper, Stack, Table, VisuallyHidden } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import { Loaded, type Reading } from "./states";

interface Props<T> {
  label: string;
  /** By heading. That of Actions is not shown. */
  columns: Record<string, (row: T) => ReactNode>;
  empty: ReactNode;
  /** A row's id, in a list that is polled. While the pointer is over the table, no row comes, goes or moves. */
  polledBy?: (row: T) => string;
  /** For rows that have no `id`. */
  idOf?: (row: T) => string | undefined;
}

/** Keyed by its position, a row's focused button would come to act on the next row when one above it goes. */
function identityOf(row: unknown): string | undefined {
  const id = (row as { id?: unknown } | null)?.id;
  return typeof id === "string" ? id : undefined;
}

function useSteadyRows<T>(latest: T[], idOf: Props<T>["polledBy"]) {
  const [held, setHeld] = useState<T[]>();
  const release = () => setHeld(undefined);
  // A key may change a filter while the pointer rests.
  useWindowEvent("keydown", release);
  if (!idOf) {
    return { rows: latest };
  }
  const byId = new Map(latest.map((row) => [idOf(row), row]));
  return {
    rows: held?.map((row) => byId.get(idOf(row)) ?? row) ?? latest,
    pointer: { onPointerMove: () => setHeld(held ?? latest), onPointerLeave: release },
  };
}

export function DataTable<T>({
  label,
  rows: latest,
  columns,
  empty,
  polledBy,
  idOf = polledBy ?? identityOf,
}: Props<T> & { rows: T[] }) {
  const { rows, pointer } = useSteadyRows(latest, polledBy);
  const cells = Object.entries(columns);
  if (rows.length === 0) {
    return empty;
  }
  return (
    <Paper
      component="section"
      withBorder
      style={{ overflowX: "auto" }}
      pos="relative"
      tabIndex={0}
      aria-label={`${label}, a table`}
      {...pointer}
    >
      <Table className="rows" verticalSpacing="xs" horizontalSpacing="md" aria-label={label}>
        <Table.Thead>
          <Table.Tr>
            {cells.map(([heading]) => (
              <Table.Th key={heading} c="dimmed" fw={500} fz="xs">
                {heading === "Actions" ? <VisuallyHidden>{heading}</VisuallyHidden> : heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={idOf(row) ?? index}>
              {cells.map(([heading, cell]) => (
                <Table.Td key={heading} data-heading={heading} {...(heading === "Actions" && { className: "actions" })}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

interface Pages {
  hasNextPage?: boolean;
  isFetchingNextPage?: boolean;
  fetchNextPage?: () => unknown;
}

export function QueryTable<T>({
  query,
  only,
  ...table
}: Props<T> & { query: Reading<T[]> & Pages; only?: (row: T) => boolean }) {
  return (
    <Loaded query={query}>
      {(rows) => (
        <Stack>
          <DataTable rows={only ? rows.filter(only) : rows} {...table} />
          <More query={query} />
        </Stack>
      )}
    </Loaded>
  );
}

export function More({ query }: { query: Pages }) {
  return (
    query.hasNextPage && (
      <Button variant="default" mx="auto" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage?.()}>
        Show more
      </Button>
    )
  );
}

export function RowButton({ children, onClick, danger }: { children: string; onClick: () => void; danger?: boolean }) {
  return (
    <Button variant="subtle" size="compact-sm" color={danger ? "red" : undefined} onClick={onClick}>
      {children}
    </Button>
  );
}
