alter table resource
    -- guardrails
    add checks            json,
    add organization_wide boolean,
    -- tasks and servers
    add guardrails        json;
create index resource_guarded on resource (organization_id) where guardrails is not null;

alter table run
    add guarding        text,
    add conversation_id uuid;

-- From here on, account_id is any resource that a held call is about.
alter table approval
    -- Whose approval it waits for now, and the guardrails that come after that one. Its account or its caller comes last.
    add guardrail_id        uuid references resource on delete cascade,
    add later_guardrail_ids json,
    add only_guardrails     boolean not null default false,
    -- Of a client's call that no upstream makes.
    add answer              text;
create index approval_guardrail on approval (guardrail_id) where guardrail_id is not null;

create or replace view approval_now as
select a.id, a.organization_id, a.account_id, a.operation, a.requested_by, a.own, a.caller_decides, a.authentication, a.token_id,
       a.server_id, a.run_id, a.attempt, a.step_hash, a.arguments, a.keeps_arguments, a.status, a.created_at, a.expires_at,
       a.decided_by, a.decided_at, a.reason, a.claimed_until,
       case when a.status not in ('PENDING', 'APPROVED') then a.status
            when a.run_id is not null and not exists (
                select from run r where r.id = a.run_id and (
                    (r.attempt = a.attempt and r.status = 'RUNNING')
                    or (r.waits_from <= a.attempt and r.status in ('RUNNING', 'AWAITING_RETRY')))) then 'CANCELLED'
            when a.expires_at < now() then 'EXPIRED'
            else a.status end as present_status,
       a.guardrail_id, a.later_guardrail_ids, a.only_guardrails, a.answer
from approval a;

create or replace view open_permission as
select a.id, a.run_id, r.root_id, a.created_at from approval_now a join run r on r.id = a.run_id
where a.status = 'PENDING' and a.present_status = 'PENDING' and ((a.caller_decides and a.guardrail_id is null) or r.mode = 'CODE');

alter table tool_call add fired_checks json;

-- The queries of a database account, and the calls that a guardrail has fired on.
create table resource_call (
    resource_id  uuid        not null,
    call_id      uuid        not null,
    member_id    uuid        not null,
    tool         text        not null,
    started_at   timestamptz not null,
    duration_ms  bigint      not null,
    status       text        not null,
    execution_id uuid,
    details      json        not null,
    primary key (resource_id, started_at, call_id)
);
create index resource_call_age on resource_call (started_at);

create table conversation (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    task_id         uuid        not null references resource on delete cascade,
    person_id       uuid        not null references person,
    title           text        not null,
    -- What its model is told of the turns that have ended, as JSON.
    messages        text        not null,
    updated_at      timestamptz not null
);
create index conversation_list on conversation (task_id, person_id, updated_at, id);
create index conversation_age on conversation (updated_at);

-- A turn outlasts its run.
create table conversation_turn (
    run_id          uuid primary key,
    conversation_id uuid        not null references conversation on delete cascade,
    message         text        not null,
    attachments     json        not null,
    created_at      timestamptz not null,
    plan            json,
    -- The conversation's messages once this turn succeeds.
    messages        text,
    -- The status is null while it goes on, and the reply is then what the model has written so far.
    status          text,
    reply           text,
    error           text,
    files           json        not null
);
create index conversation_turn_list on conversation_turn (conversation_id, created_at);

create table agent_note (
    id         uuid primary key,
    task_id    uuid        not null references resource on delete cascade,
    person_id  uuid        not null references person,
    text       text        not null,
    created_at timestamptz not null default now()
);
create index agent_note_list on agent_note (task_id, person_id, created_at, id);
