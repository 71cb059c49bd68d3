-- +goose Up
-- The whole of an environment is encrypted, as it holds credentials.
CREATE TABLE environments (
    name   TEXT PRIMARY KEY,
    sealed BYTEA NOT NULL
);

-- The installed plugins. The digest is of the manifest and the code.
CREATE TABLE plugins (
    name     TEXT PRIMARY KEY,
    digest   TEXT NOT NULL,
    manifest TEXT NOT NULL,
    code     BYTEA NOT NULL
);
