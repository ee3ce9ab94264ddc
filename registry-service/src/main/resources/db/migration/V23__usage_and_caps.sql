alter table run add worked_millis bigint;

-- Sums of the runs that ended on a day. They outlive the runs, and their tasks.
create table run_usage (
    organization_id uuid   not null references organization,
    day             date   not null,
    task_id         uuid,
    person_id       uuid   not null,
    runs            bigint not null,
    worked_millis   bigint not null,
    input_tokens    bigint not null,
    output_tokens   bigint not null,
    unique nulls not distinct (organization_id, day, task_id, person_id)
);

-- One row: run_usage has the runs that ended before this time.
create table run_usage_progress (counted_until timestamptz not null);
insert into run_usage_progress select coalesce(min(finished_at), now()) from run;

alter table organization add caps json;
create index file_organization on file (organization_id);

-- A task whose first failure has been sent. Those that follow are counted here, for one summary.
create table alert_summary (
    task_id  uuid        not null references resource on delete cascade,
    kind     text        not null,
    to_tasks boolean     not null,
    count    integer     not null,
    notice   json        not null,
    due_at   timestamptz not null,
    primary key (task_id, kind, to_tasks)
);
create index alert_summary_due on alert_summary (due_at);
