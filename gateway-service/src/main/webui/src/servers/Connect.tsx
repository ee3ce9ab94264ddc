import { Button, List } from "@mantine/core";
import { IconExternalLink } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { client, data } from "../api/client";
import { SHOWN_ONCE, TokenForm } from "../resource/Tokens";
import { closeDialog, openDialog } from "../ui/dialogs";
import { Output } from "../ui/display";
import { Section, TabSet } from "../ui/Page";
import { Caution } from "../ui/states";
import { CLIENTS, type Setup } from "./clients";
import { LatestCall } from "./LatestCall";

/** Without a server, it is for the official one, which takes a platform key. */
export function Connect({ name, url, server }: { name: string; url: string; server?: string }) {
  const [token, setToken] = useNewToken(server);
  const verb = server ? "Create token" : "Create platform key";

  function show(made: string) {
    setToken(made);
    closeDialog();
  }

  return (
    <Section
      title="Connect an application"
      description="Each person signs in from their own application. A script can use a token instead."
      actions={
        <Button variant="default" onClick={() => openDialog(verb, <TokenForm server={server} onDone={show} />)}>
          {verb}
        </Button>
      }
    >
      <Output label="Server address" value={url} />
      {token && (
        <>
          <Caution>The steps below now have your new token. {SHOWN_ONCE}</Caution>
          <Output label="New token" value={token} />
        </>
      )}
      <TabSet
        variant="pills"
        panels={Object.fromEntries(
          Object.entries(CLIENTS).map(([label, client]) => [
            label,
            <Steps key={label} setup={client({ name, url, token })} url={url} />,
          ]),
        )}
      />
      <LatestCall server={server} />
    </Section>
  );
}

/** A token that has just been made, for as long as it has not been revoked. */
function useNewToken(server: string | undefined) {
  const [made, setMade] = useState<{ token: string; at: number }>();
  const live = useQuery({
    queryKey: ["tokens since", made?.at],
    queryFn: () => data(client.GET("/tokens", { params: { query: { server } } })),
    enabled: !!made,
  }).data?.results;
  const revoked = made && live && !live.some(({ ends_with }) => ends_with && made.token.endsWith(ends_with));
  return [revoked ? undefined : made?.token, (token: string) => setMade({ token, at: Date.now() })] as const;
}

function Steps({ setup: { steps, link, snippets = {}, hosted }, url }: { setup: Setup; url: string }) {
  return (
    <>
      {hosted && !url.startsWith("https:") && (
        <Caution>
          It calls from its maker's servers, so qbash needs a public HTTPS address first. An operator sets that as
          QBASH_PUBLIC_URL.
        </Caution>
      )}
      <List
        type="ordered"
        size="sm"
        spacing={4}
        {...(steps.length > 1 ? { listStyleType: "decimal" } : { listStyleType: "none", p: 0 })}
      >
        {steps.map((step) => (
          <List.Item key={step}>{step}</List.Item>
        ))}
      </List>
      {link && (
        <Button
          component="a"
          href={link.href}
          target={hosted ? "_blank" : undefined}
          rel="noreferrer"
          w="fit-content"
          rightSection={<IconExternalLink size={16} />}
        >
          {link.label}
        </Button>
      )}
      {Object.entries(snippets).map(([label, text]) => (
        <Output key={label} label={label} value={text} />
      ))}
    </>
  );
}
