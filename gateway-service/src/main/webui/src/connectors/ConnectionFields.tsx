import { PasswordInput, Select, SimpleGrid, Stack, TagsInput, Text, Textarea, TextInput } from "@mantine/core";
import { CONNECTOR_TYPES } from "../api/connectorTypes";
import type { Schemas } from "../api/types";
import { ReplyFields } from "../resource/ReplyFields";
import * as bind from "../ui/bind";
import { Output } from "../ui/display";
import { Expander } from "../ui/Expander";
import { type Editing, within } from "../ui/editing";
import { FileField } from "../ui/FileField";
import { NumberField, PairsField } from "../ui/fields";
import { useCatalog } from "./Catalog";
import { type Stdio, StdioFields } from "./StdioFields";

export type Connection = Partial<
  Pick<
    Schemas["NewAccount"],
    | "type"
    | "url"
    | "headers"
    | "security"
    | "oauth"
    | "openapi"
    | "model"
    | "api"
    | "reasoning_effort"
    | "max_output_tokens"
    | "limits"
    | "ca_certificate"
  >
> &
  Stdio;

export const TRUST =
  "qbash has not checked this service. Connect it only if you trust it: it gets what you enter here, and what it says can steer an assistant.";

export const REFERENCES = "Write $secret.NAME to use a stored secret. A pasted key is never shown again.";

const APIS = [
  { value: "responses", label: "Responses" },
  { value: "chat", label: "Chat Completions" },
];

export function ConnectionFields({ editing }: { editing: Editing<Connection> }) {
  const type = editing.value.type ?? "mcp";
  const { urlLabel, urlExample, isModel } = CONNECTOR_TYPES[type];
  const limits = within(editing, "limits");
  if (type === "stdio") {
    return <StdioFields editing={editing} />;
  }
  return (
    <>
      <TextInput
        label={urlLabel}
        description={REFERENCES}
        placeholder={urlExample}
        required
        autoComplete="off"
        {...bind.text(editing, "url")}
      />
      {isModel && (
        <TextInput label="Model" description="The provider's name for it." required {...bind.text(editing, "model")} />
      )}
      {type === "openai" && <ApiKey editing={editing} />}
      {isModel && (
        <SimpleGrid cols={{ base: 1, sm: 3 }}>
          <ReplyFields editing={editing} placeholder="The model's own" />
          {type === "openai" && (
            <Select label="API" placeholder="By its host" data={APIS} clearable {...bind.choice(editing, "api")} />
          )}
        </SimpleGrid>
      )}
      {type === "http" && <Description editing={editing} />}
      {type === "postgres" && <CaCertificate editing={editing} />}
      {type === "postgres" ? (
        <SimpleGrid cols={2}>
          <NumberField label="Seconds for a statement" placeholder="30" {...bind.any(limits, "timeout_seconds")} />
          <NumberField label="Rows at most" placeholder="100000" {...bind.any(limits, "max_rows")} />
        </SimpleGrid>
      ) : (
        <Expander
          title="Advanced settings"
          note="Headers and signing in"
          startsOpen={Object.keys(editing.value.headers ?? {}).length > 0}
        >
          <PairsField
            label="Headers"
            noun="header"
            description="Sent with every request. A value can also hold $agent.NAME or $auth.token."
            {...bind.any(editing, "headers")}
          />
          {type === "http" && (
            <PairsField
              label="Security schemes"
              noun="scheme"
              description="By its name in the description: a key, a token, or user:password."
              {...bind.any(editing, "security")}
            />
          )}
          {(type === "mcp" || type === "http") && <OAuth editing={editing} />}
        </Expander>
      )}
    </>
  );
}

function ApiKey({ editing }: { editing: Editing<Connection> }) {
  const { Authorization = "", ...others } = editing.value.headers ?? {};
  const use = (key: string) =>
    editing.change({ headers: { ...others, ...(key && { Authorization: `Bearer ${key}` }) } });
  return (
    <PasswordInput
      label="API key"
      description="Leave it empty if the model needs none."
      autoComplete="off"
      value={Authorization.replace(/^Bearer /, "")}
      onChange={({ target }) => use(target.value.trim())}
    />
  );
}

export function CaCertificate({ editing }: { editing: Editing<Connection> }) {
  return (
    <Textarea
      label="CA certificate"
      description="Needed if a private authority signed the server's certificate. Paste it in PEM."
      placeholder="-----BEGIN CERTIFICATE-----"
      rows={3}
      spellCheck={false}
      {...bind.text(editing, "ca_certificate")}
    />
  );
}

function Description({ editing }: { editing: Editing<Connection> }) {
  const { url, sha256, file_id, ...choice } = editing.value.openapi ?? {};
  const use = (source?: Schemas["Openapi"]) => editing.change({ openapi: source && { ...choice, ...source } });
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TextInput
          label="OpenAPI URL"
          value={url ?? ""}
          onChange={({ target }) => use(target.value ? { url: target.value } : undefined)}
        />
        <FileField
          label="Or an OpenAPI file"
          placeholder={sha256 && !url ? "One is stored" : "Choose a file"}
          value={file_id ? { file_id } : undefined}
          onChange={(file) => (file ? use({ file_id: file.file_id }) : file_id && use(undefined))}
        />
      </SimpleGrid>
      {url || sha256 || file_id ? (
        <TagsInput
          label="Only these tags"
          description="With none, every operation becomes a tool."
          {...bind.list(within(editing, "openapi"), "tags")}
        />
      ) : (
        <Text c="dimmed">With no description, it gets one tool for each HTTP method.</Text>
      )}
    </>
  );
}

const GRANTS = [
  { value: "none", label: "Only if the server asks" },
  { value: "authorization_code", label: "A person signs in" },
  { value: "client_credentials", label: "Machine to machine (client credentials)" },
];

function OAuth({ editing }: { editing: Editing<Connection> }) {
  const oauth = within(editing, "oauth");
  const grant = editing.value.oauth ? (oauth.value.grant ?? "authorization_code") : "none";
  const machine = grant === "client_credentials";
  const choose = (now: string | null) =>
    now === "none" ? editing.change({ oauth: undefined }) : oauth.change({ grant: now as Schemas["Oauth"]["grant"] });
  return (
    <>
      <Select label="OAuth" data={GRANTS} value={grant} onChange={choose} />
      {grant !== "none" && (
        <>
          {!machine && <RedirectUrl />}
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <TextInput label="Client ID" required={machine} {...bind.text(oauth, "client_id")} />
            <TextInput
              label="Client secret"
              type="password"
              autoComplete="off"
              required={machine}
              {...bind.text(oauth, "client_secret")}
            />
            <TextInput
              label="Issuer"
              required={Boolean(oauth.value.client_secret) && !oauth.value.token_url}
              {...bind.text(oauth, "issuer")}
            />
            <TextInput label="Token URL" {...bind.text(oauth, "token_url")} />
            {!machine && <TextInput label="Authorization URL" {...bind.text(oauth, "authorization_url")} />}
            <TextInput label="Revocation URL" {...bind.text(oauth, "revocation_url")} />
            <TagsInput label="Scopes" splitChars={[" "]} {...bind.list(oauth, "scopes")} />
          </SimpleGrid>
          <PairsField
            label="Extra parameters"
            noun="parameter"
            description="What you leave empty here is discovered."
            {...bind.any(oauth, "parameters")}
          />
        </>
      )}
    </>
  );
}

export function RedirectUrl() {
  return (
    <Stack gap={4}>
      <Text>If you register an OAuth app of your own, give it this redirect URL.</Text>
      <Output label="Redirect URL" value={useCatalog().data?.redirect_url ?? ""} />
    </Stack>
  );
}
