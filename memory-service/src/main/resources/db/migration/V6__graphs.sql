-- The registry has its schema.
create table graph (
    id              uuid primary key,
    organization_id uuid not null,
    -- When its model next looks for documents to read.
    due_at          timestamptz,
    model_error     text
);
create index graph_due on graph (due_at) where due_at is not null;

create table graph_entity (
    id              bigint generated always as identity primary key,
    graph_id        uuid             not null references graph on delete cascade,
    organization_id uuid             not null,
    type            text             not null,
    name            text             not null,
    -- The name, as names are compared.
    key             text collate "C" not null,
    -- Those of its accepted facts.
    properties      jsonb            not null default '{}',
    merged_into     bigint,
    unique (graph_id, key, type)
);
create index graph_entity_key on graph_entity using gin (key gin_trgm_ops);
create index graph_entity_merged on graph_entity (merged_into) where merged_into is not null;

create table graph_fact (
    id               uuid primary key,
    number           bigint generated always as identity,
    graph_id         uuid        not null references graph on delete cascade,
    organization_id  uuid        not null,
    from_id          bigint      not null,
    relation         text        not null,
    to_id            bigint      not null,
    from_properties  jsonb       not null default '{}',
    to_properties    jsonb       not null default '{}',
    valid_from       date,
    valid_until      date,
    status           text        not null,
    proposed_by      uuid        not null,
    by_model         boolean     not null default false,
    execution_id     uuid,
    proposed_at      timestamptz not null default now(),
    reviewed_by      uuid,
    reviewed_at      timestamptz,
    folder_id        uuid,
    document_id      uuid references document on delete set null,
    document_name    text,
    document_version integer,
    passage          text,
    url              text,
    -- Until a person accepts it without its document.
    needs_document   boolean     not null default false,
    source_change    text,
    -- A folder's deletion takes its documents with no word to anyone, so that is found out here.
    flag             text generated always as (
        case when needs_document and document_id is null then 'SOURCE_REMOVED' else source_change end) stored
);
create index graph_fact_from on graph_fact (from_id, relation, to_id);
create index graph_fact_to on graph_fact (to_id);
create index graph_fact_status on graph_fact (graph_id, status, number);
create index graph_fact_flagged on graph_fact (graph_id, number) where flag is not null and status = 'ACCEPTED';
create index graph_fact_document on graph_fact (document_id) where document_id is not null;

-- What a graph's model has read of a document.
create table graph_extraction (
    graph_id        uuid    not null references graph on delete cascade,
    document_id     uuid    not null references document on delete cascade,
    organization_id uuid    not null,
    schema_digest   text    not null,
    -- Zero until it has read all of a version.
    version         integer not null,
    passages        uuid[]  not null,
    primary key (graph_id, document_id)
);
create index graph_extraction_document on graph_extraction (document_id);
