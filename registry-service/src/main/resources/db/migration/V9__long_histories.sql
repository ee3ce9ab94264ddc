alter table resource add given_by uuid;
create index resource_revision on resource (revision_id) where revision_id is not null;

-- A revision goes only with its task, whose own key takes the runs along.
alter table run drop constraint run_revision_id_fkey;
drop index run_revision;

-- By default a fifth of a month's rows would have to die first, while the queue's indexes fill with them.
alter table run set (autovacuum_vacuum_scale_factor = 0.01, vacuum_index_cleanup = on);
alter table run_payload set (autovacuum_vacuum_scale_factor = 0.01);
alter table tool_call set (autovacuum_vacuum_scale_factor = 0.01);

create index outbox_of_triggers on outbox (created_at) where depth is not null;
drop index alert_due;
create index alert_turn on alert (organization_id, due_at);
