-- One index both keeps a repeated record out and lists a server's calls, and it grows at its ends, where the random id's did not.
alter table tool_call drop constraint tool_call_pkey, add primary key (server_id, started_at, call_id);
drop index tool_call_server;

-- Nearly all runs succeed, so a search of the history for any other status would read all of it.
create index run_unsuccessful on run (organization_id, status, number) where status <> 'SUCCESS';
drop index run_queued;
