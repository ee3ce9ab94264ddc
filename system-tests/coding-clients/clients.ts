// How each client runs with no person and no internet, against the model at an address.
import { join } from "node:path";

export interface Client {
  /** The folder of its program. */
  folder: string;
  environment: Record<string, string>;
  /** Under its home. The console's snippet for a file goes there too. */
  file: string;
  settings: string | object;
  /** What the console's last step tells a person to do, unless its command signs in by itself. */
  signIn?: string;
  run: string;
}

const installed = (path: string) => join(import.meta.dirname, "node_modules", path);
const platform = `${process.platform}-${process.arch}`;

export const clientsOf = (model: string): Record<string, Client> => ({
  "Claude Code": {
    folder: installed(`@anthropic-ai/claude-code-${platform}`),
    environment: {
      ANTHROPIC_BASE_URL: model,
      ANTHROPIC_API_KEY: "unused",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTO_COMPACT: "1",
      ENABLE_TOOL_SEARCH: "false",
    },
    file: ".claude/settings.json",
    settings: {},
    signIn: "claude mcp login team",
    run: "claude -p go --allowedTools mcp__team",
  },
  Codex: {
    folder: installed(".bin"),
    environment: { MODEL_KEY: "unused" },
    file: ".codex/config.toml",
    settings: `model_provider = "mock"
# What its own models have. One that it does not know gets a quarter of that.
tool_output_token_limit = 10000
check_for_update_on_startup = false
analytics.enabled = false
model_providers.mock = { name = "mock", base_url = "${model}/v1", env_key = "MODEL_KEY", wire_api = "responses" }
`,
    run: `codex exec --skip-git-repo-check -m mock -c 'mcp_servers.team.default_tools_approval_mode="approve"' -c mcp_servers.team.required=true go`,
  },
  "Gemini CLI": {
    folder: installed(".bin"),
    environment: { GEMINI_API_KEY: "unused", GOOGLE_GEMINI_BASE_URL: model, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    file: ".gemini/settings.json",
    settings: {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    },
    signIn: "gemini -i '/mcp auth team'",
    run: "gemini -m gemini-2.5-pro --yolo -p go",
  },
  OpenCode: {
    folder: installed(`opencode-${platform}/bin`),
    environment: Object.fromEntries(
      ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"].map((name) => [
        `OPENCODE_DISABLE_${name}`,
        "1",
      ]),
    ),
    file: ".config/opencode/opencode.json",
    settings: {
      model: "mock/mock",
      provider: {
        mock: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${model}/v1`, apiKey: "unused" },
          models: { mock: {} },
        },
      },
    },
    signIn: "opencode mcp auth team",
    run: "opencode run go",
  },
});
