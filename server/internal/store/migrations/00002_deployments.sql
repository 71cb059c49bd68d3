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
    created    BIGINT NOT NULL,
    updated    BIGINT NOT NULL
);
CREATE UNIQUE INDEX deployments_by_name ON deployments (name, team_id) WHERE status <> 'deleted';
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
CREATE INDEX runs_by_deployment ON runs (deployment_id);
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
