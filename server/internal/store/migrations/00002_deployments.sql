-- A column named "sealed" is encrypted, as it may hold secrets. In the other JSON they are masked.

-- +goose Up
-- The serial rises with every change of a deployment's state, so that a plan can tell that it is stale.
CREATE TABLE deployments (
    id         TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams (id),
    name       TEXT NOT NULL,
    status     TEXT NOT NULL,
    project_id TEXT REFERENCES projects (id) ON DELETE SET NULL,
    revision   BIGINT NOT NULL,
    serial     BIGINT NOT NULL,
    run_id     TEXT NOT NULL,
    -- Whether it runs a version from the catalog. That stays known when it is deleted and its tree is freed.
    ordered    BOOLEAN NOT NULL DEFAULT FALSE,
    -- How often to look for drift, in milliseconds, and when next. Both are NULL for never.
    check_every BIGINT,
    next_check  BIGINT,
    created    BIGINT NOT NULL,
    updated    BIGINT NOT NULL
);
CREATE UNIQUE INDEX deployments_by_name ON deployments (name, team_id) WHERE status <> 'deleted';
CREATE INDEX deployments_to_check ON deployments (next_check) WHERE next_check IS NOT NULL;
CREATE INDEX deployments_by_project ON deployments (project_id);

-- One row for each node, and for each relationship that has operations.
CREATE TABLE deployment_records (
    deployment_id TEXT NOT NULL REFERENCES deployments (id),
    instance      TEXT NOT NULL,
    sealed        BYTEA NOT NULL,
    PRIMARY KEY (deployment_id, instance)
);

-- A plan that waits to be applied. Its steps are not kept: the same order and state give the same.
CREATE TABLE plans (
    id            TEXT PRIMARY KEY,
    team_id       TEXT NOT NULL REFERENCES teams (id),
    name          TEXT NOT NULL,
    deployment_id TEXT NOT NULL, -- empty if it creates one
    serial        BIGINT NOT NULL,
    project_id    TEXT REFERENCES projects (id) ON DELETE SET NULL,
    revision      BIGINT NOT NULL,
    tree_id       TEXT NOT NULL REFERENCES trees (id),
    destroy       BOOLEAN NOT NULL,
    sealed        BYTEA NOT NULL,
    applied       BOOLEAN NOT NULL,
    created       BIGINT NOT NULL
);
CREATE INDEX plans_by_age ON plans (created);
CREATE INDEX plans_by_tree ON plans (tree_id);

-- A server resumes the unattended runs that it finds with no process behind them.
CREATE TABLE runs (
    id            TEXT PRIMARY KEY,
    deployment_id TEXT NOT NULL REFERENCES deployments (id),
    number        BIGINT NOT NULL,
    kind          TEXT NOT NULL,
    title         TEXT NOT NULL,
    author        TEXT NOT NULL,
    prior         TEXT NOT NULL, -- the status that the deployment had
    project_id    TEXT NOT NULL,
    revision      BIGINT NOT NULL,
    tree_id       TEXT NOT NULL REFERENCES trees (id),
    destroy       BOOLEAN NOT NULL,
    sealed        BYTEA NOT NULL,
    unattended    BOOLEAN NOT NULL,
    cancelled     BOOLEAN NOT NULL,
    status        TEXT NOT NULL,
    error         TEXT NOT NULL,
    report        TEXT NOT NULL,
    started       BIGINT NOT NULL,
    finished      BIGINT
);
CREATE UNIQUE INDEX runs_by_deployment ON runs (deployment_id, number);
CREATE INDEX runs_by_tree ON runs (tree_id);
CREATE INDEX runs_unfinished ON runs (started) WHERE finished IS NULL;

CREATE TABLE run_steps (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    id     TEXT NOT NULL,
    place  BIGINT NOT NULL,
    step   TEXT NOT NULL,
    PRIMARY KEY (run_id, id)
);

CREATE TABLE run_events (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    seq    BIGINT NOT NULL,
    event  TEXT NOT NULL,
    PRIMARY KEY (run_id, seq)
);

-- What workflows have done and decided, so that one which is resumed repeats nothing.
CREATE TABLE workflow_marks (
    deployment_id TEXT NOT NULL REFERENCES deployments (id),
    key           TEXT NOT NULL,
    yes           BOOLEAN NOT NULL,
    lasting       BOOLEAN NOT NULL,
    PRIMARY KEY (deployment_id, key)
);

-- Notifications that wait for their deployment. Each becomes a run.
CREATE TABLE notifications (
    deployment_id TEXT NOT NULL REFERENCES deployments (id),
    seq           BIGINT NOT NULL,
    author        TEXT NOT NULL,
    sealed        BYTEA NOT NULL,
    PRIMARY KEY (deployment_id, seq)
);

-- The working nodes of deployments, by their instances, and registered resources, which have a record of their own.
CREATE TABLE inventory (
    id            TEXT PRIMARY KEY,
    team_id       TEXT NOT NULL REFERENCES teams (id),
    deployment_id TEXT REFERENCES deployments (id),
    name          TEXT NOT NULL,
    type          TEXT NOT NULL,
    share         TEXT NOT NULL,
    pool          BOOLEAN NOT NULL,
    withdrawn     BOOLEAN NOT NULL, -- a run is about to remove it
    sealed        BYTEA
);
CREATE INDEX inventory_by_deployment ON inventory (deployment_id);
CREATE UNIQUE INDEX inventory_registered ON inventory (team_id, name) WHERE deployment_id IS NULL;

CREATE TABLE inventory_keys (
    key    TEXT NOT NULL,
    rank   TEXT NOT NULL,
    member TEXT NOT NULL REFERENCES inventory (id) ON DELETE CASCADE,
    PRIMARY KEY (key, rank)
);
CREATE INDEX inventory_keys_by_member ON inventory_keys (member, key);

-- takes is what the borrower holds, and wanted what it will once it has reached its design: NULL for nothing. Both are sealed.
CREATE TABLE loans (
    member   TEXT NOT NULL REFERENCES inventory (id),
    borrower TEXT NOT NULL REFERENCES deployments (id),
    label    TEXT NOT NULL,
    takes    BYTEA NOT NULL,
    wanted   BYTEA,
    PRIMARY KEY (member, borrower)
);
CREATE INDEX loans_by_borrower ON loans (borrower);
