import { Anchor, Button, PasswordInput, Stack, Stepper, Text, TextInput } from "@mantine/core";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { client, data } from "../api/client";
import { useAction } from "../api/hooks";
import { changeResource, deleteResource, isModel, useResource } from "../api/resources";
import type { Account, Schemas } from "../api/types";
import * as bind from "../ui/bind";
import { closeDialog, DialogForm, openDialog } from "../ui/dialogs";
import { type Editing, useFields, within } from "../ui/editing";
import { Caution, Loaded, Warnings, worthShowing } from "../ui/states";
import { AccountTools } from "./AccountTools";
import { Authorize, connect } from "./Authorize";
import { Catalog, type Entry, type Start } from "./Catalog";
import { ConfigImport } from "./ConfigImport";
import { CaCertificate, ConnectionFields, REFERENCES, RedirectUrl, TRUST } from "./ConnectionFields";
import { RegistrySearch } from "./RegistrySearch";

interface Props {
  start?: Start;
  category?: string;
  onDone?: (account: Account) => void;
}

export function openNewConnection(props: Props): void {
  openDialog("New connection", <NewConnection {...props} />, "52rem");
}

type Form = Editing<Partial<Schemas["NewAccount"]>>;

function NewConnection({ category, onDone, ...props }: Props) {
  const [start, setStart] = useState(props.start);
  if (!start) {
    return <Catalog category={category} onChoose={setStart} />;
  }
  if ("config" in start) {
    return <ConfigImport />;
  }
  if ("registry" in start) {
    return <RegistrySearch />;
  }
  return (
    <Steps
      initial={"entry" in start ? { name: start.entry.name, connector: start.entry.id } : start}
      entry={"entry" in start ? start.entry : undefined}
      onDone={onDone}
    />
  );
}

function Steps({ initial, entry, onDone }: Pick<Props, "onDone"> & { initial: Form["value"]; entry?: Entry }) {
  const form = useFields(initial);
  const [saved, setSaved] = useState<Account>();
  const [step, setStep] = useState(0);
  const [warnings, setWarnings] = useState<Schemas["Faults"]>([]);
  const forModel = isModel(entry?.account ?? initial);
  const kept = useRef(false);

  const remove = useAction((id: string) => deleteResource("account", id, false), {
    done: "The connection was not kept.",
  });
  const onClosed = useEffectEvent(() => {
    if (step === 2 && saved && !kept.current) {
      remove.mutate(saved.id);
    }
  });
  useEffect(() => () => onClosed(), []);

  async function saveTools(id: string, changes: Partial<Account>) {
    kept.current = true;
    try {
      return await changeResource("account", id, changes);
    } catch (failure) {
      kept.current = false;
      throw failure;
    }
  }

  /** An account that cannot be reached is saved all the same, so a second try changes it. */
  async function check() {
    // Its tools can be read only once it is saved, and the tab may be closed before they are chosen.
    const body = { name: "", ...form.value, supervision: forModel ? undefined : ("ask" as const) };
    const cleared = {
      url: undefined,
      headers: undefined,
      security: undefined,
      oauth: undefined,
      openapi: undefined,
      ca_certificate: undefined,
    };
    let account = await (saved
      ? changeResource("account", saved.id, { ...cleared, ...body })
      : data(client.POST("/accounts", { body })));
    setSaved(account);
    setWarnings(account.state === "connected" ? worthShowing(account.warnings) : []);
    if (account.state !== "connected") {
      account = await connect(account.id);
      setSaved(account);
    }
    if (account.state !== "connected" && !account.connect_url) {
      const reasons = account.problem ?? account.warnings?.map(({ detail }) => detail).join(" ");
      throw new Error(
        `It is saved, but not connected. ${reasons || "A secret that it refers to may have no value yet."}`,
      );
    }
    return account;
  }

  function finish(account: Account) {
    closeDialog();
    onDone?.(account);
  }

  return (
    <Stack>
      <Stepper active={step} size="xs" allowNextStepsSelect={false}>
        <Stepper.Step label="Connection" />
        <Stepper.Step label="Authorize" />
        <Stepper.Step label="Tools" />
      </Stepper>
      {step === 0 && (
        <DialogForm
          verb="Next"
          submit={check}
          onDone={(account) => (account.connect_url ? setStep(1) : isModel(account) ? finish(account) : setStep(2))}
        >
          <Caution>{TRUST}</Caution>
          <TextInput label="Connection name" required maxLength={200} data-autofocus {...bind.text(form, "name")} />
          {entry ? <EntryFields entry={entry} form={form} /> : <ConnectionFields editing={form} />}
        </DialogForm>
      )}
      {step === 1 && saved && <Authorize account={saved} onDone={() => setStep(2)} onBack={() => setStep(0)} />}
      {step === 2 && warnings.length > 0 && (
        <Stack gap="xs" align="flex-start">
          <Warnings warnings={warnings} />
          <Button variant="default" onClick={() => setStep(0)}>
            Change the connection
          </Button>
        </Stack>
      )}
      {step === 2 && saved && (
        <ChooseTools id={saved.id} save={(changes) => saveTools(saved.id, changes)} onDone={finish} />
      )}
    </Stack>
  );
}

const HOSTED_KEY = "Store the key under Secrets and write $secret.NAME here, so that the server never sees it.";

function EntryFields({ entry, form }: { entry: Entry; form: Form }) {
  const fields = within(form, "fields") as Editing<Record<string, string>>;
  return (
    <>
      <Text>
        {entry.description} {entry.notes}{" "}
        {entry.docs && (
          <Anchor underline="always" href={entry.docs} target="_blank" rel="noreferrer">
            Its documentation
          </Anchor>
        )}
      </Text>
      {entry.fields?.some(({ name }) => name === "client_id") && <RedirectUrl />}
      {entry.fields?.map((field) => {
        const props = {
          label: field.label,
          required: field.default === undefined,
          placeholder: field.default?.toString(),
          autoComplete: "off",
          ...bind.text(fields, field.name),
        };
        return field.secret ? (
          <PasswordInput
            key={field.name}
            description={entry.account.type === "stdio" ? HOSTED_KEY : REFERENCES}
            {...props}
          />
        ) : (
          <TextInput key={field.name} {...props} />
        );
      })}
      {entry.account.type === "postgres" && <CaCertificate editing={form} />}
    </>
  );
}

interface ToolProps {
  save: (changes: Partial<Account>) => Promise<Account>;
  onDone: (account: Account) => void;
}

function ChooseTools({ id, ...props }: ToolProps & { id: string }) {
  return <Loaded query={useResource("account", id)}>{(account) => <ToolForm account={account} {...props} />}</Loaded>;
}

function ToolForm({ account, save, onDone }: ToolProps & { account: Account }) {
  const { value: changes, change } = useFields<Partial<Account>>({ supervision: "allow" });
  return (
    <DialogForm verb="Save tools" submit={() => save(changes)} onDone={onDone}>
      <Text>
        {account.name} is connected. Choose what it may do. Until you save, each of its calls waits for approval. Cancel
        removes the connection.
      </Text>
      <AccountTools editing={{ value: { ...account, ...changes }, change }} />
    </DialogForm>
  );
}
