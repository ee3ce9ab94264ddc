create table access_token (
    id              uuid primary key,
    organization_id uuid        not null,
    person_id       uuid        not null,
    -- Null for a platform key.
    server_id       uuid,
    name            text        not null,
    hash            text        not null unique,
    ends_with       text        not null,
    created_at      timestamptz not null,
    expires_at      timestamptz,
    last_used_at    timestamptz,
    revoked_at      timestamptz
);
create index access_token_owner on access_token (organization_id, person_id);

-- The ids of secrets and accounts are those of their records in the registry.
create table secret (
    id              uuid primary key,
    organization_id uuid        not null,
    name            text        not null,
    sealed_value    bytea       not null,
    updated_at      timestamptz not null,
    unique (organization_id, name)
);

create table account (
    id                uuid primary key,
    organization_id   uuid        not null,
    -- The whole URL and all headers, since people paste credentials into both.
    sealed_connection bytea       not null,
    updated_at        timestamptz not null
);
