import { client } from "../api/client";
import { usePages } from "../api/hooks";
import { QueryTable } from "../ui/DataTable";
import { Status, Time } from "../ui/display";
import { Empty } from "../ui/states";
import { duration } from "../ui/words";
export function QueryLog({ account }: { account: string }) {
  const log = usePages(["queries", account], (cursor) =>
    client.GET("/accounts/{account}/queries", { params: { path: { account }, query: { cursor } } }),
  );
  return (
    <QueryTable
      label="Queries"
      query={log}
      empty={<Empty title="No queries yet" text="Each statement is listed here without its literals." />}
      columns={{
        Statement: (query) => <code style={{ overflowWrap: "anywhere" }}>{query.statement}</code>,
        Status: (query) => <Status of={query.status} />,
        Rows: (query) => query.rows,
        Duration: (query) => duration(query.duration_ms),
        Caller: (query) => query.caller,
        Time: (query) => <Time at={query.started_at} />,
      }}
    />
  );
}
