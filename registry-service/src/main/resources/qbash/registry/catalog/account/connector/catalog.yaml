# The built-in connectors. Each address and sign-in method comes from its vendor's documentation or source code,
# and `docs` is the page to start from. `tried_live: false` means that we have never called the real service.

- id: github
  name: GitHub
  category: development
  description: Work with repositories, issues and pull requests, using a personal access token.
  docs: https://github.com/github/github-mcp-server
  tried_live: false
  fields:
    - {name: token, label: Personal access token, secret: true}
  account:
    type: mcp
    url: https://api.githubcopilot.com/mcp/
    headers: {Authorization: "Bearer {{token}}"}

- id: github-oauth
  name: GitHub (OAuth)
  category: development
  description: Work with repositories, issues and pull requests as the person who signs in.
  docs: https://github.com/github/github-mcp-server/blob/main/docs/host-integration.md
  tried_live: false
  notes: >-
    GitHub has no dynamic registration. Create an OAuth app with the redirect URL as its callback URL.
    An organization may have to approve the app before it can reach that organization's data.
  fields:
    - {name: client_id, label: Client ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
  account:
    type: mcp
    url: https://api.githubcopilot.com/mcp/
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      client_authentication: post
      issuer: https://github.com/login/oauth
      scopes: [repo, "read:org"]

- id: github-api
  name: GitHub REST API
  category: development
  description: Call the issue, pull request and search operations of GitHub's REST API.
  docs: https://github.com/github/docs/blob/main/content/rest/authentication/authenticating-to-the-rest-api.md
  tried_live: false
  notes: Add tags such as repos, git or users to get more operations.
  fields:
    - {name: token, label: Personal access token, secret: true}
  account:
    type: http
    url: https://api.github.com
    headers: {Authorization: "Bearer {{token}}"}
    openapi:
      url: https://raw.githubusercontent.com/github/rest-api-description/main/descriptions/api.github.com/api.github.com.json
      tags: [issues, pulls, search]

- id: sentry
  name: Sentry
  category: development
  description: Look into the errors and issues that Sentry has recorded.
  docs: https://github.com/getsentry/sentry-mcp
  tried_live: false
  fields:
    - {name: token, label: Auth token, secret: true}
  account:
    type: mcp
    url: https://mcp.sentry.dev/mcp
    # Sentry keeps the Bearer scheme for tokens from its own OAuth flow.
    headers: {Authorization: "Sentry-Bearer {{token}}"}

- id: cloudflare
  name: Cloudflare
  category: development
  description: Inspect and change the resources of a Cloudflare account.
  docs: https://github.com/cloudflare/mcp
  tried_live: false
  notes: An account token also needs the permission to read account resources. A user token does not.
  fields:
    - {name: token, label: API token, secret: true}
  account:
    type: mcp
    url: https://mcp.cloudflare.com/mcp
    headers: {Authorization: "Bearer {{token}}"}

- id: context7
  name: Context7
  category: development
  description: Look up the documentation of programming libraries.
  docs: https://github.com/upstash/context7
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.context7.com/mcp
    headers: {Authorization: "Bearer {{api_key}}"}

- id: linear
  name: Linear
  category: productivity
  description: Find and edit issues, projects and comments as the person who signs in.
  docs: https://linear.app/docs/mcp
  tried_live: false
  account:
    type: mcp
    url: https://mcp.linear.app/mcp
    oauth: {}

- id: linear-key
  name: Linear (API key)
  category: productivity
  description: Find and edit issues, projects and comments, using an API key.
  docs: https://linear.app/docs/mcp
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.linear.app/mcp
    headers: {Authorization: "Bearer {{api_key}}"}

- id: notion
  name: Notion
  category: productivity
  description: Search, read and edit a Notion workspace as the person who signs in.
  docs: https://developers.notion.com/guides/mcp/build-mcp-client
  tried_live: false
  account:
    type: mcp
    url: https://mcp.notion.com/mcp
    oauth: {}

- id: gmail
  name: Gmail
  category: communication
  description: Search and read mail, and write drafts.
  docs: https://developers.google.com/workspace/gmail/api/guides/configure-mcp-server
  tried_live: false
  notes: >-
    Google offers this server through its Workspace Developer Preview Program; without that, use Gmail API.
    In a Google Cloud project, enable the Gmail API and the Gmail MCP API, set up the consent screen,
    and create an OAuth client of the type "Web application" with the redirect URL.
    While an external app's publishing status is "Testing", Google ends each sign-in after 7 days.
    Publish the app, or make it internal to your Workspace.
  fields:
    - {name: client_id, label: Client ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
  account:
    type: mcp
    url: https://gmailmcp.googleapis.com/mcp/v1
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      # The server advertises this issuer with a trailing slash, which Google's own metadata does not have.
      issuer: https://accounts.google.com
      scopes:
        - https://www.googleapis.com/auth/gmail.readonly
        - https://www.googleapis.com/auth/gmail.compose
      # Google gives a refresh token only for offline access, and only when it shows the consent screen.
      parameters: {access_type: offline, prompt: consent}

- id: gmail-api
  name: Gmail API
  category: communication
  description: Read, draft and send mail through Gmail's REST API.
  docs: https://developers.google.com/gmail/api/v1/reference/users/drafts/create
  tried_live: false
  notes: >-
    In a Google Cloud project, enable the Gmail API, set up the consent screen, and create an OAuth client
    of the type "Web application" with the redirect URL. Paths start with /users/me, as in /users/me/drafts.
    While an external app's publishing status is "Testing", Google ends each sign-in after 7 days.
    Publish the app, or make it internal to your Workspace.
  fields:
    - {name: client_id, label: Client ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
  account:
    type: http
    url: https://gmail.googleapis.com/gmail/v1
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      client_authentication: post
      authorization_url: https://accounts.google.com/o/oauth2/v2/auth
      token_url: https://oauth2.googleapis.com/token
      revocation_url: https://oauth2.googleapis.com/revoke
      scopes:
        - https://www.googleapis.com/auth/gmail.readonly
        - https://www.googleapis.com/auth/gmail.compose
      parameters: {access_type: offline, prompt: consent}

- id: slack
  name: Slack
  category: communication
  description: Search and read channels, and send messages as the person who signs in.
  docs: https://docs.slack.dev/ai/slack-mcp-server
  tried_live: false
  notes: >-
    Slack has no dynamic registration, and admits only internal apps and those in its Marketplace.
    Create an app in your workspace, turn on MCP in its settings, and give it the redirect URL and the user scopes
    search:read.public, search:read.users, channels:history, users:read and chat:write.
    A workspace administrator may have to approve it. Private channels and direct messages need further scopes.
  fields:
    - {name: client_id, label: Client ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
  account:
    type: mcp
    url: https://mcp.slack.com/mcp
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      issuer: https://mcp.slack.com
      scopes: ["search:read.public", "search:read.users", "channels:history", "users:read", "chat:write"]

- id: slack-api
  name: Slack Web API
  category: communication
  description: Post messages and call Slack's other methods as a bot.
  docs: https://docs.slack.dev/apis/web-api
  tried_live: false
  notes: >-
    Install a Slack app with the bot scope chat:write, and invite it to the channels that it will post in.
    A path is the name of a method, such as /chat.postMessage. An answer with "ok": false is an error.
  fields:
    - {name: token, label: Bot token, secret: true}
  account:
    type: http
    url: https://slack.com/api
    headers: {Authorization: "Bearer {{token}}"}

- id: stripe
  name: Stripe
  category: finance
  description: Read and change a Stripe account's data, using an API key.
  docs: https://docs.stripe.com/mcp
  tried_live: false
  notes: >-
    An administrator enables MCP access in the Stripe Dashboard, for sandboxes and live mode separately.
    Create an agent key with only the permissions you need; Stripe may refuse other kinds of key.
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.stripe.com
    headers: {Authorization: "Bearer {{api_key}}"}

- id: stripe-oauth
  name: Stripe (OAuth)
  category: finance
  description: Read and change a Stripe account's data as the person who signs in.
  docs: https://docs.stripe.com/mcp
  tried_live: false
  notes: An administrator enables MCP access in the Stripe Dashboard, for sandboxes and live mode separately.
  account:
    type: mcp
    url: https://mcp.stripe.com
    oauth: {}

- id: massive
  name: Massive
  category: finance
  description: Find and query market data from Massive, formerly Polygon.io.
  docs: https://github.com/massive-com/ai/blob/main/providers/claude/plugins/massive/skills/massive-api/references/massive-mcp.md
  tried_live: false
  notes: Massive means this server for interactive use. For scheduled tasks, or to use a key, choose Massive REST API.
  account:
    type: mcp
    url: https://mcp.massive.com/
    oauth: {}

- id: massive-api
  name: Massive REST API
  category: finance
  description: Fetch market data from Massive, formerly Polygon.io, using an API key.
  docs: https://github.com/massive-com/client-python
  tried_live: false
  notes: Keys from Polygon.io still work.
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: http
    url: https://api.massive.com
    headers: {Authorization: "Bearer {{api_key}}"}

- id: alpha-vantage
  name: Alpha Vantage
  category: finance
  description: Fetch current and past stock market data, using an API key.
  docs: https://github.com/alphavantage/alpha_vantage_mcp
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.alphavantage.co/mcp
    # The README shows only a deprecated key in the URL; the server reads this header in mcp/src/av_mcp/utils.py.
    headers: {X-API-Key: "{{api_key}}"}

- id: alpha-vantage-oauth
  name: Alpha Vantage (OAuth)
  category: finance
  description: Fetch current and past stock market data, with the sign-in that Alpha Vantage recommends.
  docs: https://github.com/alphavantage/alpha_vantage_mcp
  tried_live: false
  notes: The sign-in page asks for your Alpha Vantage API key.
  account:
    type: mcp
    url: https://mcp.alphavantage.co/mcp
    oauth: {}

- id: coinapi
  name: CoinAPI
  category: finance
  description: Fetch current and past cryptocurrency market data.
  docs: https://docs.coinapi.io/general/mcp-servers
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.md.coinapi.io/mcp
    headers: {X-CoinAPI-Key: "{{api_key}}"}

- id: finfeed-sec
  name: Finfeed SEC
  category: finance
  description: Search filings at the US Securities and Exchange Commission, and extract their content.
  docs: https://docs.finfeedapi.com/general/mcp-servers
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.sec.finfeedapi.com/mcp
    headers: {X-APIKey: "{{api_key}}"}

- id: finfeed-stock
  name: Finfeed Stock
  category: finance
  description: Fetch exchanges, symbols and past stock prices.
  docs: https://www.finfeedapi.com/products/stock-api/docs/mcp
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://api-historical.stock.finfeedapi.com/mcp
    headers: {X-APIKey: "{{api_key}}"}

- id: tavily
  name: Tavily
  category: search
  description: Search the web and extract the content of pages.
  docs: https://github.com/tavily-ai/tavily-mcp
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.tavily.com/mcp/
    headers: {Authorization: "Bearer {{api_key}}"}

- id: exa
  name: Exa
  category: search
  description: Search the web and fetch the pages that were found.
  docs: https://github.com/exa-labs/exa-mcp-server
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.exa.ai/mcp
    headers: {Authorization: "Bearer {{api_key}}"}

- id: firecrawl
  name: Firecrawl
  category: search
  description: Scrape, search, map and crawl websites.
  docs: https://github.com/firecrawl/firecrawl-mcp-server
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: mcp
    url: https://mcp.firecrawl.dev/v2/mcp
    headers: {Authorization: "Bearer {{api_key}}"}

- id: web-crawler
  name: Web Crawler
  category: search
  description: Read one page or a whole site, through Firecrawl.
  docs: https://github.com/firecrawl/firecrawl-mcp-server
  tried_live: false
  fields:
    - {name: api_key, label: Firecrawl API key, secret: true}
  account:
    type: mcp
    url: https://mcp.firecrawl.dev/v2/mcp
    headers: {Authorization: "Bearer {{api_key}}"}

- id: reddit
  name: Reddit
  category: social
  description: Read posts, comments and subreddits through Reddit's Data API.
  docs: https://support.reddithelp.com/hc/en-us/articles/16160319875092-Reddit-Data-API-Wiki
  tried_live: false
  notes: >-
    Ask Reddit to approve your use of its API. Then create a "web app" at https://www.reddit.com/prefs/apps
    with the redirect URL. Reddit wants your username in the User-Agent header, as a contact.
    To post or comment, add the scope submit.
  fields:
    - {name: client_id, label: Client ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
    - {name: username, label: Reddit username, secret: false}
  account:
    type: http
    url: https://oauth.reddit.com
    headers: {User-Agent: "server:qbash:v1 (by /u/{{username}})"}
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      authorization_url: https://www.reddit.com/api/v1/authorize
      token_url: https://www.reddit.com/api/v1/access_token
      revocation_url: https://www.reddit.com/api/v1/revoke_token
      scopes: [identity, read, history, mysubreddits]
      # Without this, Reddit gives no refresh token.
      parameters: {duration: permanent}

- id: apify
  name: Apify
  category: data
  description: Run the scrapers of the Apify Store and read what they collect.
  docs: https://github.com/apify/apify-mcp-server
  tried_live: false
  fields:
    - {name: token, label: API token, secret: true}
  account:
    type: mcp
    url: https://mcp.apify.com
    headers: {Authorization: "Bearer {{token}}"}

- id: postgres
  name: Postgres
  category: data
  description: Query and change a PostgreSQL database.
  docs: https://github.com/postgres/postgres/blob/master/doc/src/sgml/libpq.sgml
  tried_live: false
  notes: >-
    Use a role that has only the privileges that the callers of this account should have, and is no superuser.
    The server's certificate is verified. If a private authority signed it, add that to the account as its CA certificate.
  fields:
    - {name: host, label: Host, secret: false}
    - {name: port, label: Port, secret: false, default: "5432"}
    - {name: database, label: Database, secret: false}
    - {name: user, label: User, secret: false}
    - {name: password, label: Password, secret: true}
  account:
    type: postgres
    url: "postgresql://{{user}}:{{password}}@{{host}}:{{port}}/{{database}}"

- id: openai
  name: OpenAI
  category: models
  description: One of OpenAI's models, for prompts, agents and the builder.
  docs: https://github.com/openai/openai-python
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
    - {name: model, label: Model, secret: false}
  account:
    type: openai
    url: https://api.openai.com/v1
    headers: {Authorization: "Bearer {{api_key}}"}
    model: "{{model}}"

- id: azure-openai
  name: Azure OpenAI
  category: models
  description: A model that you have deployed in Microsoft Foundry or Azure OpenAI.
  docs: https://learn.microsoft.com/azure/ai-foundry/openai/api-version-lifecycle
  tried_live: false
  notes: The resource's name is the first part of its endpoint's host. For a deployment that lacks the Responses API, set the account's API to Chat Completions.
  fields:
    - {name: resource, label: Resource name, secret: false}
    - {name: api_key, label: API key, secret: true}
    - {name: model, label: Deployment name, secret: false}
  account:
    type: openai
    url: "https://{{resource}}.openai.azure.com/openai/v1"
    headers: {api-key: "{{api_key}}"}
    model: "{{model}}"

- id: gemini
  name: Google Gemini
  category: models
  description: A Gemini model, for prompts, agents and the builder.
  docs: https://ai.google.dev/gemini-api/docs/openai
  tried_live: false
  notes: Make a key in Google AI Studio.
  fields:
    - {name: api_key, label: API key, secret: true}
    - {name: model, label: Model, secret: false}
  account:
    type: openai
    url: https://generativelanguage.googleapis.com/v1beta/openai
    headers: {Authorization: "Bearer {{api_key}}"}
    model: "{{model}}"

- id: anthropic
  name: Anthropic
  category: models
  description: A Claude model, for prompts, agents and the builder.
  docs: https://github.com/anthropics/anthropic-sdk-python
  tried_live: false
  notes: A key that belongs to no one workspace also needs a workspace's ID, which the Claude Console shows under Settings, Workspaces.
  fields:
    - {name: api_key, label: API key, secret: true}
    - {name: model, label: Model, secret: false}
    - {name: workspace_id, label: Workspace ID, secret: false, default: ""}
  account:
    type: anthropic
    url: https://api.anthropic.com/v1
    headers: {x-api-key: "{{api_key}}", anthropic-workspace-id: "{{workspace_id}}"}
    model: "{{model}}"

- id: ollama
  name: Ollama
  category: models
  description: A model that Ollama runs on a machine of yours.
  docs: https://docs.ollama.com/api/openai-compatibility
  tried_live: false
  notes: For agents and the builder, start Ollama with OLLAMA_CONTEXT_LENGTH=64000. The operator has to allow its address, if that is private.
  fields:
    - {name: url, label: Base URL, secret: false, default: "http://localhost:11434/v1"}
    - {name: model, label: Model, secret: false}
  account:
    type: openai
    url: "{{url}}"
    model: "{{model}}"

- id: llama-cpp
  name: llama.cpp
  category: models
  description: The model that llama-server has loaded.
  docs: https://github.com/ggml-org/llama.cpp/blob/master/tools/server/README.md
  tried_live: false
  notes: Start it with --port 8081, since its own default is qbash's too. The operator has to allow its address, if that is private.
  fields:
    - {name: url, label: Base URL, secret: false, default: "http://localhost:8081/v1"}
  account:
    type: openai
    url: "{{url}}"
    model: default

# Servers that qbash hosts. An import takes `env` and `hosts` from here for an entry of the same package.

- id: google-drive
  name: Google Drive
  category: productivity
  description: Read a Google Drive through its API, or have a memory folder follow one of its folders.
  docs: https://developers.google.com/workspace/drive/api/guides/api-specific-auth
  tried_live: false
  notes: >-
    In a Google Cloud project, enable the Drive API, and create an OAuth client for a web application with the redirect URL.
    Make the app internal to your Workspace: an external one in testing has to sign in again every week.
  fields:
    - {name: client_id, label: Client ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
  account:
    type: http
    url: https://www.googleapis.com/drive/v3
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      client_authentication: post
      authorization_url: https://accounts.google.com/o/oauth2/v2/auth
      token_url: https://oauth2.googleapis.com/token
      revocation_url: https://oauth2.googleapis.com/revoke
      scopes: ["https://www.googleapis.com/auth/drive.readonly"]
      parameters: {access_type: offline, prompt: consent}

- id: microsoft-files
  name: OneDrive and SharePoint
  category: productivity
  description: Read files through Microsoft Graph, or have a memory folder follow a OneDrive or a SharePoint library.
  docs: https://learn.microsoft.com/graph/auth-v2-user
  tried_live: false
  notes: Register an app in Microsoft Entra with the redirect URL, and give it the delegated permissions Files.Read.All and Sites.Read.All.
  fields:
    - {name: tenant, label: Directory (tenant) ID, secret: false}
    - {name: client_id, label: Application (client) ID, secret: false}
    - {name: client_secret, label: Client secret, secret: true}
  account:
    type: http
    url: https://graph.microsoft.com/v1.0
    oauth:
      client_id: "{{client_id}}"
      client_secret: "{{client_secret}}"
      client_authentication: post
      authorization_url: "https://login.microsoftonline.com/{{tenant}}/oauth2/v2.0/authorize"
      token_url: "https://login.microsoftonline.com/{{tenant}}/oauth2/v2.0/token"
      scopes: [Files.Read.All, Sites.Read.All, offline_access]

- id: memory
  name: Knowledge graph
  category: productivity
  description: Keep entities, relations and observations, in the reference memory server.
  docs: https://github.com/modelcontextprotocol/servers/tree/main/src/memory
  tried_live: false
  account:
    type: stdio
    command: npx
    args: [-y, "@modelcontextprotocol/server-memory"]
    env: {MEMORY_FILE_PATH: $data/memory.jsonl}

- id: filesystem
  name: Files
  category: productivity
  description: Read, write and search files in a folder of the account's own.
  docs: https://github.com/modelcontextprotocol/servers/tree/main/src/filesystem
  tried_live: false
  notes: To serve a directory that the operator lends, add it to the account's directories and to its arguments.
  account:
    type: stdio
    command: npx
    args: [-y, "@modelcontextprotocol/server-filesystem", $data]

- id: git
  name: Git
  category: development
  description: Read and change a Git repository in a directory that the operator lends.
  docs: https://github.com/modelcontextprotocol/servers/tree/main/src/git
  tried_live: false
  notes: The repository has to be under QBASH_HOSTING_DIRECTORIES, and only an administrator can lend it.
  fields:
    - {name: repository, label: Path of the repository, secret: false}
  account:
    type: stdio
    command: uvx
    args: [mcp-server-git, --repository, "{{repository}}"]
    directories: [{path: "{{repository}}", writable: true}]

- id: time
  name: Time
  category: productivity
  description: Tell the time, and convert it between time zones.
  docs: https://github.com/modelcontextprotocol/servers/tree/main/src/time
  tried_live: false
  account:
    type: stdio
    command: uvx
    args: [mcp-server-time]

- id: fetch
  name: Fetch
  category: search
  description: Fetch any public web page as Markdown.
  docs: https://github.com/modelcontextprotocol/servers/tree/main/src/fetch
  tried_live: false
  account:
    type: stdio
    command: uvx
    args: [mcp-server-fetch]
    hosts: ["*"]

- id: brave-search
  name: Brave Search
  category: search
  description: Search the web, news, images and videos.
  docs: https://github.com/brave/brave-search-mcp-server
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: stdio
    command: npx
    args: [-y, "@brave/brave-search-mcp-server"]
    env:
      BRAVE_API_KEY: {value: "{{api_key}}", hosts: [api.search.brave.com]}
    hosts: [api.search.brave.com]

- id: perplexity
  name: Perplexity
  category: search
  description: Search the web, and get answers with their sources.
  docs: https://github.com/perplexityai/modelcontextprotocol
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: stdio
    command: npx
    args: [-y, "@perplexity-ai/mcp-server"]
    env:
      PERPLEXITY_API_KEY: {value: "{{api_key}}", hosts: [api.perplexity.ai]}
    hosts: [api.perplexity.ai]

- id: firecrawl-hosted
  name: Firecrawl (npm)
  category: search
  description: Scrape and crawl websites, with Firecrawl's server run by qbash.
  docs: https://github.com/firecrawl/firecrawl-mcp-server
  tried_live: false
  fields:
    - {name: api_key, label: API key, secret: true}
  account:
    type: stdio
    command: npx
    args: [-y, "firecrawl-mcp"]
    env:
      FIRECRAWL_API_KEY: {value: "{{api_key}}", hosts: [api.firecrawl.dev]}
    hosts: [api.firecrawl.dev]

- id: notion-token
  name: Notion (integration token)
  category: productivity
  description: Search, read and edit the Notion pages that are shared with an integration.
  docs: https://github.com/makenotion/notion-mcp-server
  tried_live: false
  fields:
    - {name: token, label: Integration token, secret: true}
  account:
    type: stdio
    command: npx
    args: [-y, "@notionhq/notion-mcp-server"]
    env:
      NOTION_TOKEN: {value: "{{token}}", hosts: [api.notion.com]}
    hosts: [api.notion.com]

- id: aws-knowledge-base
  name: AWS Knowledge Base
  category: data
  description: Find Amazon Bedrock knowledge bases, and retrieve passages from them.
  docs: https://github.com/awslabs/mcp/tree/main/src/bedrock-kb-retrieval-mcp-server
  tried_live: false
  notes: >-
    Tag each knowledge base with mcp-multirag-kb=true. The key's IAM user has to be allowed to list, describe and query
    knowledge bases and their data sources.
  fields:
    - {name: region, label: Region, secret: false, default: us-east-1}
    - {name: access_key_id, label: Access key ID, secret: true}
    - {name: secret_access_key, label: Secret access key, secret: true}
  account:
    type: stdio
    command: uvx
    args: [awslabs.bedrock-kb-retrieval-mcp-server]
    env:
      AWS_REGION: "{{region}}"
      AWS_ACCESS_KEY_ID:
        value: "{{access_key_id}}"
        hosts: ["bedrock-agent.{{region}}.amazonaws.com", "bedrock-agent-runtime.{{region}}.amazonaws.com"]
      AWS_SECRET_ACCESS_KEY:
        value: "{{secret_access_key}}"
        hosts: ["bedrock-agent.{{region}}.amazonaws.com", "bedrock-agent-runtime.{{region}}.amazonaws.com"]
      FASTMCP_LOG_LEVEL: ERROR
    hosts: ["bedrock-agent.{{region}}.amazonaws.com", "bedrock-agent-runtime.{{region}}.amazonaws.com"]

- id: sample_bank
  name: Sample bank
  category: finance
  description: A simulated bank, for building and testing. It reaches no real one.
  tried_live: false
  account:
    type: stdio
    command: python
    args: [-m, qbash_samples.bank]
