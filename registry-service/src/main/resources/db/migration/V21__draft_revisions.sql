-- A task's draft revision, and which of its revisions were never published.
alter table resource
    add draft_id    uuid references task_revision deferrable initially deferred,
    add draft_held  boolean,
    add unpublished json;
create index resource_draft on resource (draft_id) where draft_id is not null;

alter table build_session add saves_draft boolean not null default false;
