import { Button } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useNavigate } from "react-router";
import { CONNECTOR_TYPES } from "../api/connectorTypes";
import { stateOf } from "../api/resources";
import type { Account } from "../api/types";
import { visibility } from "../resource/parts";
import { ResourceTable } from "../resource/ResourceTable";
import { Named, Status } from "../ui/display";
import { Page, PageTabs } from "../ui/Page";
import { matches } from "../ui/words";
import { Catalog } from "./Catalog";
import { openNewConnection } from "./NewConnection";
import { Secrets, Variables } from "./Secrets";

export function ConnectorsPage() {
  const navigate = useNavigate();
  const onDone = (account: Account) => navigate(`/connectors/${account.id}`);
  return (
    <Page
      title="Connectors"
      description="Accounts at other services. Their credentials stay in qbash."
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => openNewConnection({ onDone })}>
          New connection
        </Button>
      }
    >
      <PageTabs
        panels={{
          Accounts: <Accounts />,
          Catalog: <Catalog onChoose={(start) => openNewConnection({ start, onDone })} />,
          Secrets: <Secrets />,
          Variables: <Variables />,
        }}
      />
    </Page>
  );
}

function Accounts() {
  return (
    <ResourceTable
      kind="account"
      shows={(account, search) => matches(search, account.name, account.description, account.connector)}
      advice="Choose New connection, or pick a service from the Catalog."
      columns={{
        Name: (account) => <Named name={account.name} note={account.description} to={`/connectors/${account.id}`} />,
        Type: (account) => CONNECTOR_TYPES[account.type ?? "mcp"].title,
        State: (account) => <Status of={stateOf(account)} />,
        Access: visibility,
        Owner: (account) => account.owner,
      }}
    />
  );
}
