-- What the identity provider said at the last sign-in.
alter table person add groups text[] not null default '{}';

-- Whether a group made them a member, and so can also end that.
alter table member add by_group boolean not null default false;

alter table resource add group_shares json not null default '{}';

create table organization_group (
    organization_id uuid not null references organization,
    name            text not null,
    role            text not null,
    primary key (name, organization_id)
);
