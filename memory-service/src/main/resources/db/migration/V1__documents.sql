create extension if not exists pg_trgm;

create table document (
    id              uuid primary key,
    organization_id uuid        not null,
    folder_id       uuid        not null,
    name            text        not null,
    content         text        not null,
    -- json, not jsonb: keys and numbers come back as they were written.
    metadata        json        not null,
    version         integer     not null default 1,
    word_count      integer     not null,
    created_at      timestamptz not null default now(),
    updated_at      timestamptz not null default now(),
    unique (folder_id, name)
);
create index document_text on document using gin (content gin_trgm_ops, name gin_trgm_ops);

-- The word index. It is not a tsvector, which stops at 1 MB and keeps no statistics to rank by.
create table document_term (
    folder_id       uuid             not null,
    term            text collate "C" not null,
    document_id     uuid             not null references document on delete cascade,
    organization_id uuid             not null,
    frequency       integer          not null,
    -- In characters from the start of the content; 0 for a word that is only in the name.
    first_offset    integer          not null,
    primary key (folder_id, term, document_id)
);
create index document_term_document on document_term (document_id);
