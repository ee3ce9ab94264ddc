alter table resource
    -- folders
    add language         text,
    add folder_sources   json,
    -- graphs
    add graph_definition json;

alter table folder_notice
    add language text,
    add graph    boolean not null default false;
