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
    name       text        not null,
    created_at timestamptz not null default now()
);

create table member (
    organization_id uuid        not null references organization,
    person_id       uuid        not null references person,
    role            text        not null,
    created_at      timestamptz not null default now(),
    primary key (organization_id, person_id)
);

-- Columns of type json, not jsonb, keep their keys in the order that the author wrote.
create table resource (
    id               uuid primary key,
    organization_id  uuid        not null references organization,
    kind             text        not null,
    name             text        not null,
    description      text        not null,
    owner_id         uuid        not null references person,
    visibility       text        not null,
    created_at       timestamptz not null default now(),
    -- folders
    searchable_by_ai boolean,
    -- accounts
    operations       json,
    -- tasks
    status           text,
    revision_id      uuid,
    -- servers
    slug             text unique,
    instructions     text,
    wait_seconds     integer,
    sources          json
);
create unique index resource_name on resource (organization_id, kind, name) where slug is null;

create table task_revision (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    task_id         uuid        not null references resource deferrable initially deferred,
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
    task_id          uuid        not null references resource,
    revision_id      uuid        not null references task_revision,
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
