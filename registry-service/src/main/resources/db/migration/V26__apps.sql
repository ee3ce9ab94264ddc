create table app_revision (
    id         uuid primary key,
    app_id     uuid        not null references resource on delete cascade deferrable initially deferred,
    number     integer     not null,
    author_id  uuid        not null,
    html       text        not null,
    definition json        not null,
    created_at timestamptz not null,
    unique (app_id, number)
);

alter table resource
    -- apps
    add app_slug          text,
    add app_revision_id   uuid references app_revision deferrable initially deferred,
    add app_draft_id      uuid references app_revision deferrable initially deferred,
    add app_last_number   integer,
    add app_draft_tasks   json,
    -- designs
    add css               text;
create index resource_app_revision on resource (app_revision_id) where app_revision_id is not null;
create index resource_app_draft on resource (app_draft_id) where app_draft_id is not null;

-- What a revision's page has thrown in previews.
create table app_page_error (
    revision_id uuid not null references app_revision on delete cascade,
    message     text not null,
    primary key (revision_id, message)
);

create table app_record (
    id              uuid primary key,
    organization_id uuid        not null references organization,
    app_id          uuid        not null references resource on delete cascade,
    collection      text        not null,
    -- A private record's viewer, or for a shared one the app itself.
    holder_id       uuid        not null,
    created_by      uuid        not null,
    version         bigint      not null,
    value           jsonb       not null,
    created_at      timestamptz not null,
    updated_at      timestamptz not null
);
create index app_record_holder on app_record (app_id, collection, holder_id, created_at, id);

alter table build_session add app json;
