create table organization (
    id         uuid primary key,
    name       text        not null,
    -- Moves with every change to a resource or to access. Gateways key their cached packages by it.
    version    bigint      not null default 1,
    created_at timestamptz not null default now()
);

-- A person can belong to several organizations, so this is the one table without an organization_id.
create table person (
    id         uuid primary key,
    -- In lower case. A service account has none.
    email      text unique,
    created_at timestamptz not null default now()
);

-- A former member's row stays, so that records can still name them.
create table member (
    organization_id uuid        not null references organization,
    person_id       uuid        not null references person,
    name            text        not null,
    role            text        not null,
    service_account boolean     not null,
    joined_at       timestamptz not null default now(),
    removed_at      timestamptz,
    primary key (organization_id, person_id)
);
create index member_person on member (person_id);

-- Columns of type json, not jsonb, keep their keys in the order that the author wrote.
create table resource (
    id               uuid primary key,
    organization_id  uuid        not null references organization,
    kind             text        not null,
    -- The name, or a server's slug.
    key              text        not null,
    name             text        not null,
    description      text        not null,
    owner_id         uuid        not null references person,
    visibility       text        not null,
    project_id       uuid references resource deferrable initially deferred,
    shares           json        not null,
    version          bigint      not null,
    created_at       timestamptz not null,
    updated_at       timestamptz not null,
    -- secrets
    has_value        boolean,
    -- folders
    searchable_by_ai boolean,
    -- accounts
    connection       json,
    operations       json,
    corrections      json,
    -- tasks
    status           text,
    revision_id      uuid,
    -- servers
    server_type      text,
    instructions     text,
    guide            text,
    guide_token      text,
    wait_seconds     integer,
    tool_search      boolean,
    sources          json,
    unique (organization_id, kind, key)
);
create unique index resource_slug on resource (key) where kind = 'SERVER';
create index resource_project on resource (project_id) where project_id is not null;

-- Folders whose documents the memory service has yet to erase.
create table deleted_folder (
    id              uuid primary key,
    organization_id uuid        not null,
    deleted_at      timestamptz not null default now()
);

-- What manifests have done to a resource or a member.
create table manifest_record (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    subject_id      uuid        not null,
    made_by         text,
    listed_as       text        not null,
    listed_by       text[]      not null,
    sharing_keys    text[]      not null,
    created_at      timestamptz not null default now(),
    unique (organization_id, subject_id)
);

create table task_revision (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    task_id         uuid        not null references resource on delete cascade deferrable initially deferred,
    number          integer     not null,
    author_id       uuid        not null references person,
    script          text        not null,
    definition      json        not null,
    created_at      timestamptz not null,
    unique (task_id, number)
);
alter table resource add foreign key (revision_id) references task_revision deferrable initially deferred;

create table run (
    id               uuid primary key,
    organization_id  uuid        not null references organization,
    task_id          uuid        not null references resource on delete cascade,
    revision_id      uuid        not null references task_revision on delete cascade,
    -- No foreign key: a run outlives the server that started it.
    server_id        uuid,
    started_by       uuid        not null references person,
    status           text        not null,
    sequence         integer     not null,
    attempt          integer     not null,
    lost_leases      integer     not null,
    lease_expires_at timestamptz,
    token_hash       text,
    last_write       text,
    log_lines        integer     not null,
    error_code       text,
    error_message    text,
    error_line       integer,
    created_at       timestamptz not null,
    started_at       timestamptz,
    finished_at      timestamptz
);
create index run_task on run (task_id);
create index run_revision on run (revision_id);
create index run_waiting on run (organization_id, created_at) where status in ('QUEUED', 'AWAITING_RETRY');
create index run_leased on run (organization_id) where status in ('RUNNING', 'TERMINATING');
create unique index run_token on run (token_hash) where token_hash is not null;

-- Apart from the run, which is read and rewritten often. JSON as text, so values come back as they went in.
create table run_payload (
    run_id          uuid primary key references run on delete cascade,
    organization_id uuid not null,
    inputs          text not null,
    output          text
);

create table run_log_line (
    run_id          uuid        not null references run on delete cascade,
    attempt         integer     not null,
    number          integer     not null,
    organization_id uuid        not null,
    line            text        not null,
    created_at      timestamptz not null default now(),
    primary key (run_id, attempt, number)
);

create table outbox (
    id              uuid primary key,
    organization_id uuid        not null,
    topic           text        not null,
    key             text        not null,
    value           text        not null,
    created_at      timestamptz not null
);
create index outbox_age on outbox (created_at);

-- No foreign keys to what these two speak of: they outlive it.
create table audit_entry (
    id              bigint generated always as identity primary key,
    organization_id uuid        not null references organization,
    at              timestamptz not null default now(),
    -- Null for the operator.
    actor_id        uuid,
    action          text        not null,
    kind            text        not null,
    subject_id      uuid        not null,
    -- A token's server.
    related_id      uuid,
    name            text        not null,
    changed         text[]      not null,
    details         json        not null
);
create index audit_entry_organization on audit_entry (organization_id, id);
create index audit_entry_subject on audit_entry (subject_id, id);
create index audit_entry_related on audit_entry (related_id, id) where related_id is not null;

create table tool_call (
    call_id         uuid primary key,
    organization_id uuid        not null,
    server_id       uuid        not null,
    member_id       uuid        not null,
    authentication  text        not null,
    token_id        uuid,
    tool            text        not null,
    started_at      timestamptz not null,
    duration_ms     bigint      not null,
    status          text        not null,
    argument_names  text[]      not null,
    response_bytes  bigint      not null,
    error_code      text,
    error           text,
    execution_id    uuid
);
create index tool_call_server on tool_call (server_id, started_at, call_id);
create index tool_call_age on tool_call (started_at);
