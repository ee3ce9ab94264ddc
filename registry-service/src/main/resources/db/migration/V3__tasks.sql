alter table organization add on_failure json not null default '[]';
alter table resource add triggers json, add on_failure json;
update resource set triggers = '[]', on_failure = '[]' where kind = 'TASK';
alter table task_revision add tests text;

-- Finds a task by its triggers. What each one does is in resource.triggers.
create table task_trigger (
    id              uuid primary key,
    organization_id uuid not null references organization,
    task_id         uuid not null references resource on delete cascade deferrable initially deferred,
    type            text not null,
    -- A webhook's id or an endpoint's slug.
    address         text,
    -- A schedule's next tick, unless it is paused or its task is not active.
    next_at         timestamptz,
    unique (type, address)
);
create index task_trigger_task on task_trigger (task_id);
create index task_trigger_due on task_trigger (next_at) where next_at is not null;

alter table run
    add number              bigint generated always as identity,
    add revision_number     integer not null default 1,
    add mode                text    not null default 'LIVE',
    add data_logging        text    not null default 'FULL',
    add read_only           boolean not null default false,
    -- Whether it was given a folder, an account or a file by its starter's own access.
    add personal            boolean not null default false,
    add retries             integer not null default 0,
    add retry_delay_seconds integer not null default 0,
    add failures            integer not null default 0,
    add cause               text    not null default 'CALL',
    add trigger_id          uuid,
    add trigger_name        text,
    add event_id            text,
    -- A Kafka record's key, for the reply.
    add event_key           text,
    -- Runs that share this go one at a time, in order of number.
    add order_key           text,
    add parent_id           uuid,
    add root_id             uuid,
    add depth               integer not null default 0,
    add grants              json    not null default '{}',
    -- Of a run with an idempotency key.
    add inputs_hash         text,
    -- When it may be claimed. Null while its order or its task's concurrency holds it back.
    add due_at              timestamptz,
    add behind              boolean not null default false,
    -- Of a preview and its children.
    add blocked_writes      integer not null default 0;
update run set root_id = id, due_at = created_at;
alter table run alter root_id set not null;

drop index run_task, run_waiting;
create index run_task on run (task_id, number);
create index run_starter on run (organization_id, started_by, number);
create index run_history on run (organization_id, number);
create index run_tree on run (root_id) where parent_id is not null;
create index run_age on run (finished_at) where finished_at is not null;
create index run_trial_age on run (finished_at) where mode <> 'LIVE';
create index run_queued on run (organization_id) where status = 'QUEUED';
create index run_due on run (organization_id, due_at) where status in ('QUEUED', 'AWAITING_RETRY') and parent_id is null;
create index run_admitted on run (task_id) where finished_at is null and due_at is not null and mode = 'LIVE';
create index run_held on run (task_id, number) where finished_at is null and due_at is null and not behind;
create index run_ordered on run (order_key, number) where finished_at is null and order_key is not null;

alter table run_payload alter inputs drop not null, add expires_at timestamptz;
create index run_payload_expiry on run_payload (expires_at) where expires_at is not null;

create table run_step (
    run_id          uuid        not null references run on delete cascade,
    attempt         integer     not null,
    number          integer     not null,
    organization_id uuid        not null,
    parent          integer,
    name            text        not null,
    status          text        not null,
    started_at      timestamptz not null,
    finished_at     timestamptz,
    inputs          text,
    result          text,
    error           text,
    cut             boolean     not null,
    child_id        uuid,
    primary key (run_id, attempt, number)
);

create table run_blocked_write (
    root_id         uuid    not null references run on delete cascade,
    number          integer not null,
    organization_id uuid    not null,
    run_id          uuid    not null,
    step            integer not null,
    name            text    not null,
    inputs          text,
    cut             boolean not null,
    primary key (root_id, number)
);

create table file (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    owner_id        uuid        not null references person,
    -- The outermost run of those that wrote it or were sent it. Null for an upload.
    run_id          uuid references run on delete cascade,
    name            text        not null,
    media_type      text        not null,
    size            bigint      not null,
    complete        boolean     not null,
    -- Kept from the first time that someone read it as text.
    text            text,
    created_at      timestamptz not null default now(),
    expires_at      timestamptz
);
create index file_run on file (run_id) where run_id is not null;
create index file_expiry on file (expires_at) where expires_at is not null;

create table file_part (
    file_id         uuid   not null references file on delete cascade,
    position        bigint not null,
    organization_id uuid   not null,
    bytes           bytea  not null,
    primary key (file_id, position)
);

-- Null for the platform's own topics.
alter table outbox add depth integer;

-- While an entry is unread, more of the same are counted in it.
create table inbox_entry (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    person_id       uuid        not null references person,
    kind            text        not null,
    resource_id     uuid        not null references resource on delete cascade,
    execution_id    uuid,
    message         text        not null,
    count           integer     not null,
    first_at        timestamptz not null,
    last_at         timestamptz not null,
    read_at         timestamptz
);
create unique index inbox_unread on inbox_entry (person_id, resource_id, kind) where read_at is null;
create index inbox_person on inbox_entry (organization_id, person_id, last_at, id);
create index inbox_resource on inbox_entry (resource_id);

-- A notice that has yet to reach a webhook or a task.
create table alert (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    route           json        not null,
    notice          json        not null,
    attempts        integer     not null default 0,
    due_at          timestamptz not null default now()
);
create index alert_due on alert (due_at);
