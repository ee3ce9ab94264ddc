// Sets a client up as the console says, and runs it. It prints what the client passed on to its model.
// Usage: drive.ts CLIENT, with QBASH_SERVER_URL, and QBASH_SERVER_TOKEN or else QBASH_EMAIL and QBASH_PASSWORD.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLIENTS } from "../../gateway-service/src/main/webui/src/servers/clients.ts";
import { consent } from "../clients/browser.ts";
import { clientsOf } from "./clients.ts";
import { startModel } from "./model.ts";

const title = process.argv[2];
const { QBASH_SERVER_URL: url = "", QBASH_SERVER_TOKEN: token } = process.env;
const model = await startModel();
const client = clientsOf(model.url)[title];
const home = mkdtempSync(join(tmpdir(), "qbash-client-"));
const opened = join(home, "opened");
const env = {
  ...client.environment,
  HOME: home,
  PATH: [home, client.folder, dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
  BROWSER: join(home, "xdg-open"),
  DISPLAY: ":0",
  TERM: "xterm",
};
process.on("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

async function run(command: string) {
  const child = spawn("sh", ["-c", `exec ${command}`], { env, cwd: home, stdio: ["ignore", 2, 2] });
  process.on("exit", () => child.kill());
  const [status] = await once(child, "exit");
  if (status !== 0) {
    throw new Error(`This failed: ${command}`);
  }
}

/** In a terminal, with a person who agrees to open the browser. */
async function signIn(command: string) {
  const terminal = spawn("script", ["-qfec", `stty cols 200 rows 50; ${command}`, "/dev/null"], { env, cwd: home });
  process.on("exit", () => terminal.kill());
  let shown = "";
  terminal.stdout.on("data", (chunk) => {
    shown += chunk;
    process.stderr.write(chunk);
  });
  const until = async (holds: () => boolean) => {
    while (!holds()) {
      await sleep(200);
    }
  };
  until(() => shown.includes("Do you want to continue")).then(() => sleep(1000).then(() => terminal.stdin.write("\r")));
  await until(() => existsSync(opened));
  await consent(readFileSync(opened, "utf8"));
  await until(() => terminal.exitCode !== null || shown.includes("Successfully authenticated"));
  terminal.kill();
}

writeFileSync(env.BROWSER, `#!/bin/sh\nprintf %s "$1" >${opened}.new && mv ${opened}.new ${opened}\n`, { mode: 0o755 });
const { Command: command, ...files } = CLIENTS[title]({ name: "team", url, token }).snippets ?? {};
const [snippet] = Object.values(files);
const file = join(home, client.file);
mkdirSync(dirname(file), { recursive: true });
writeFileSync(
  file,
  typeof client.settings === "string"
    ? client.settings + (snippet ?? "")
    : JSON.stringify({ ...client.settings, ...JSON.parse(snippet ?? "{}") }),
);
if (command && (token || client.signIn)) {
  await run(command);
}
if (!token) {
  await signIn(client.signIn ?? command);
}
await run(client.run);
process.stdout.write(`${JSON.stringify(model.seen)}\n`, () => process.exit());
