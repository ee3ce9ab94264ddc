import { client, data } from "../api/client";
import { usePages } from "../api/hooks";
import { QueryTable, RowButton } from "../ui/DataTable";
import { Named } from "../ui/display";
import { sentence } from "../ui/words";

interface Props {
  folder: string;
  id: string;
  /** Given if the files are at hand to be imported again. */
  overwrite?: (name: string) => void;
}

/** The documents that a finished import changed or left. */
export function ImportChanges({ folder, id, overwrite }: Props) {
  const changes = usePages(["import", folder, id], async (cursor) => {
    const job = await data(
      client.GET("/folders/{folder}/imports/{import_id}", {
        params: { path: { folder, import_id: id }, query: { cursor } },
      }),
    );
    return { data: { results: job.changes ?? [], cursor: job.cursor } };
  });
  return (
    <QueryTable
      label="Documents of the import"
      query={changes}
      empty="No document changes."
      columns={{
        Document: ({ name, reason }) => <Named name={name} note={reason} />,
        Outcome: ({ outcome }) => sentence(outcome),
        Actions: ({ name, outcome }) =>
          ["kept", "conflict"].includes(outcome) &&
          overwrite && <RowButton onClick={() => overwrite(name)}>Follow the file</RowButton>,
      }}
    />
  );
}
