alter table run
    add checkpoints json,
    -- The first attempt whose held calls still stand, if later ones have only taken up where it stopped.
    add waits_from  integer;

-- What qbash.once has stored, and when each qbash.sleep ends. The rows go when their run ends.
create table run_checkpoint (
    run_id          uuid not null references run on delete cascade,
    key             text not null,
    organization_id uuid not null,
    value           text not null,
    stored_at       timestamptz not null default now(),
    primary key (run_id, key)
);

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
            else a.status end as present_status
from approval a;
