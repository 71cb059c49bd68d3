-- +goose Up
-- One row. The id names the database's folder in the blob store. "sealed" has the data keys, under the key of the installation.
CREATE TABLE installation (
    id     TEXT PRIMARY KEY,
    sealed BYTEA NOT NULL
);

-- The processes that run deployments on PostgreSQL. "expires" is by the database's clock.
CREATE TABLE servers (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    expires BIGINT NOT NULL
);

-- The right to run a deployment. "entry" is the id of the last journal entry that was stored under it.
CREATE TABLE leases (
    team_id   TEXT NOT NULL,
    name      TEXT NOT NULL,
    server_id TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    token     TEXT NOT NULL UNIQUE,
    entry     TEXT NOT NULL,
    PRIMARY KEY (team_id, name)
);

-- The name of the server to which a deployment's jobs go, or empty for any.
ALTER TABLE deployments ADD COLUMN server TEXT NOT NULL DEFAULT '';

-- A workspace as it was after the last step. "holder" marks the one folder, on some server, that is no older.
CREATE TABLE workspaces (
    deployment_id TEXT PRIMARY KEY REFERENCES deployments (id),
    holder        TEXT NOT NULL
);

-- "modified" is in nanoseconds.
CREATE TABLE workspace_files (
    deployment_id TEXT NOT NULL REFERENCES workspaces (deployment_id) ON DELETE CASCADE,
    path          TEXT NOT NULL,
    digest        TEXT NOT NULL REFERENCES contents (digest),
    mode          BIGINT NOT NULL,
    modified      BIGINT NOT NULL,
    PRIMARY KEY (deployment_id, path)
);
CREATE INDEX workspace_files_by_digest ON workspace_files (digest);
