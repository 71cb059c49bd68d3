-- +goose Up
-- A service outlives the project that it was published from.
CREATE TABLE services (
    id         TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams (id),
    project_id TEXT UNIQUE REFERENCES projects (id) ON DELETE SET NULL,
    revision   BIGINT NOT NULL, -- the one that was last published from that project
    name       TEXT NOT NULL,
    audience   TEXT NOT NULL CHECK (audience IN ('team', 'everyone')),
    withdrawn  BOOLEAN NOT NULL,
    latest     BIGINT NOT NULL,
    -- The name and the description in lower case, as SQLite folds only ASCII.
    search     TEXT NOT NULL,
    created    BIGINT NOT NULL,
    updated    BIGINT NOT NULL,
    UNIQUE (team_id, name)
);

-- A row never changes. Its tree stands alone and is no other version's, so a run's tree says which version it runs.
CREATE TABLE service_versions (
    service_id  TEXT NOT NULL REFERENCES services (id),
    number      BIGINT NOT NULL,
    tree_id     TEXT NOT NULL UNIQUE REFERENCES trees (id),
    author      TEXT NOT NULL,
    notes       TEXT NOT NULL,
    description TEXT NOT NULL,
    orderable   BOOLEAN NOT NULL,
    offer       TEXT NOT NULL, -- {} if it has nothing for other designs
    parts       TEXT NOT NULL,
    nodes       TEXT NOT NULL,
    created     BIGINT NOT NULL,
    PRIMARY KEY (service_id, number)
);
