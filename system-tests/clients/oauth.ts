// The official TypeScript client, given only a server's address: it signs in, calls `work`, refreshes and calls again.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  Client,
  type OAuthClientProvider,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { consent } from "./browser.ts";

const answer = Promise.withResolvers<URLSearchParams>();
const listener = createServer((request, response) => {
  answer.resolve(new URL(request.url ?? "", "http://localhost").searchParams);
  response.end("Done.");
}).listen(0, "127.0.0.1");
await once(listener, "listening");
const redirectUrl = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;

const kept: { client?: StoredOAuthClientInformation; tokens?: StoredOAuthTokens; verifier: string } = { verifier: "" };
const authProvider: OAuthClientProvider = {
  redirectUrl,
  clientMetadata: { client_name: "oauth.ts", redirect_uris: [redirectUrl] },
  clientInformation: () => kept.client,
  saveClientInformation: (client) => void Object.assign(kept, { client }),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => void Object.assign(kept, { tokens }),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => void Object.assign(kept, { verifier }),
  redirectToAuthorization: (address) => consent(address.href),
};
const transport = () =>
  new StreamableHTTPClientTransport(new URL(process.env.QBASH_SERVER_URL ?? ""), { authProvider });
const newClient = () => new Client({ name: "qbash-tests", version: "1" });

const first = transport();
await assert.rejects(newClient().connect(first, { timeout: 180_000 }), UnauthorizedError);
await first.finishAuth(await answer.promise);

const client = newClient();
await client.connect(transport());
const work = async () =>
  (await client.callTool({ name: "work" })).content.map((block) => (block.type === "text" ? block.text : block.type));
console.log(`result: ${await work()}`);

assert(kept.tokens);
const { refresh_token: firstRefreshToken } = kept.tokens;
kept.tokens = { ...kept.tokens, access_token: "no-longer-good" };
console.log(`after a refresh: ${await work()}`);
assert.notEqual(kept.tokens.refresh_token, firstRefreshToken);

await client.close();
listener.close();
