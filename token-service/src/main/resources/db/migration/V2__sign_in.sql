alter table access_token
    -- Null if it is not narrowed.
    add scopes text[],
    -- An OAuth grant has these two, and its secrets are in grant_token.
    add client_id text,
    add resource text,
    alter hash drop not null,
    alter ends_with drop not null;
create index access_token_grant_expiry on access_token (expires_at) where client_id is not null;

create table grant_token (
    hash            text primary key,
    organization_id uuid        not null,
    grant_id        uuid        not null references access_token on delete cascade,
    kind            text        not null,
    redirect_uri    text,
    code_challenge  text,
    expires_at      timestamptz not null,
    used_at         timestamptz
);
create index grant_token_grant on grant_token (grant_id);
create index grant_token_expiry on grant_token (expires_at);

create table password (
    organization_id uuid not null,
    person_id       uuid not null,
    hash            text not null,
    primary key (person_id, organization_id)
);

create table sign_in_link (
    hash            text primary key,
    organization_id uuid        not null,
    person_id       uuid        not null,
    expires_at      timestamptz not null,
    unique (organization_id, person_id)
);

create table last_organization (
    person_id       uuid primary key,
    organization_id uuid not null
);

-- The rest come before any organization is known, so they carry none.

create table browser_session (
    hash          text primary key,
    person_id     uuid        not null,
    -- It opens the organizations that have this password. Null if the identity provider vouched: then all of them.
    password_hash text,
    expires_at    timestamptz not null
);
create index browser_session_person on browser_session (person_id);

create table provider_identity (
    issuer      text    not null,
    subject     text    not null,
    person_id   uuid    not null,
    -- Once the person has been removed somewhere, another of the provider's accounts may take their address.
    replaceable boolean not null default false,
    primary key (issuer, subject),
    unique (issuer, person_id)
);

create table oauth_client (
    id          text primary key,
    metadata    text        not null,
    secret_hash text,
    read_at     timestamptz not null,
    expires_at  timestamptz not null
);

create table throttle (
    key        text primary key,
    attempts   integer     not null,
    expires_at timestamptz not null
);
