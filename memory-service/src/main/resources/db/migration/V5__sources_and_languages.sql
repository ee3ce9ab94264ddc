alter table folder
    add language       text not null default 'ENGLISH',
    -- When its sources are next looked at.
    add sources_due_at timestamptz;
create index folder_sources_due on folder (sources_due_at) where sources_due_at is not null;

-- How much of the text is a table's header, which the document has only further up.
alter table passage add repeated integer not null default 0;

-- The registry has its definition.
create table source (
    folder_id       uuid not null references folder on delete cascade,
    name            text not null,
    organization_id uuid not null,
    -- Of the definition, less its schedule.
    digest          text not null,
    -- Set while it has not been synced with that definition.
    first_at        timestamptz,
    next_at         timestamptz,
    synced_at       timestamptz,
    -- A change feed's cursor, and the files that it has told of.
    state           text,
    state_digest    text,
    primary key (folder_id, name)
);

-- Each file as the last sync saw it.
create table synced_file (
    folder_id       uuid   not null,
    source          text   not null,
    path            text   not null,
    organization_id uuid   not null,
    -- Stays the same when the file is moved.
    key             text   not null,
    revision        text   not null,
    url             text   not null,
    links           text[] not null,
    name            text   not null,
    document_id     uuid references document on delete cascade,
    -- Why this revision cannot be read.
    error           text,
    import_id       uuid   not null,
    primary key (folder_id, source, path),
    foreign key (folder_id, source) references source on delete cascade
);
create index synced_file_document on synced_file (document_id);

alter table import
    add source text,
    -- One transaction can add several, and they go in order.
    alter created_at set default clock_timestamp();
