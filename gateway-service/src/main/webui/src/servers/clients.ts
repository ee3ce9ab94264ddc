// The tool request_connector gives its steps from the same file.
import guides from "../../../../../../registry-service/src/main/resources/qbash/registry/tools/connector/clients.json" with {
  type: "json",
};

export interface Target {
  name: string;
  url: string;
  /** Without one, the client signs in. */
  token?: string;
}

export interface Setup {
  steps: string[];
  link?: { label: string; href: string };
  /** By label. */
  snippets?: Record<string, string>;
  /** It calls from its maker's servers, and can only sign in. */
  hosted?: boolean;
}

/** SLUG and URL stand for the server's. */
interface Guide {
  title: string;
  steps: string[];
  sign_in?: string;
  hosted?: boolean;
  command?: string;
  file?: string;
  json?: object;
}

const quoted = (word: string) => (/^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
const headers = ({ token }: Target) => (token ? { headers: { Authorization: `Bearer ${token}` } } : {});
const fill = (text: string, { name, url }: Target, escaped = (value: string) => value) =>
  text.replace(/SLUG|URL/g, (word) => escaped(word === "URL" ? url : name));

const LINKS: Record<string, (target: Target) => string> = {
  Claude: ({ name, url }) =>
    `https://claude.ai/customize/connectors?${new URLSearchParams({ modal: "add-custom-connector", connectorName: name, connectorUrl: url })}`,
  Cursor: (target) =>
    `cursor://anysphere.cursor-deeplink/mcp/install?${new URLSearchParams({ name: target.name, config: btoa(JSON.stringify({ url: target.url, ...headers(target) })) })}`,
  "VS Code": (target) =>
    `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name: target.name, type: "http", url: target.url, ...headers(target) }))}`,
};

function snippets({ command, file, json }: Guide, target: Target): Setup["snippets"] {
  if (command) {
    const header = target.token ? ` --header ${quoted(`Authorization: Bearer ${target.token}`)}` : "";
    return { Command: fill(command, target, quoted) + header };
  }
  const filled = (_: string, value: { SLUG?: object }) =>
    value.SLUG ? { [target.name]: { ...value.SLUG, url: target.url, ...headers(target) } } : value;
  return file ? { [file]: JSON.stringify(json, filled, 2) } : undefined;
}

function setup(guide: Guide, target: Target): Setup {
  const { name, url, token } = target;
  // Its command takes no header.
  if (guide.title === "Codex" && token) {
    const entry = `[mcp_servers.${name}]\nurl = ${JSON.stringify(url)}\nhttp_headers = { Authorization = "Bearer ${token}" }`;
    return { steps: ["Add this to ~/.codex/config.toml."], snippets: { "config.toml": entry } };
  }
  const href = LINKS[guide.title]?.(target);
  return {
    steps: [...guide.steps, ...(guide.sign_in && !token ? [guide.sign_in] : [])].map((step) => fill(step, target)),
    link: href ? { label: `Add to ${guide.title}`, href } : undefined,
    snippets: snippets(guide, target),
    hosted: guide.hosted,
  };
}

export const CLIENTS: Record<string, (target: Target) => Setup> = Object.fromEntries(
  Object.values<Guide>(guides).map((guide) => [guide.title, (target: Target) => setup(guide, target)]),
);
