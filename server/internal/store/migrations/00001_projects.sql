-- Every statement here runs on both SQLite and PostgreSQL.
-- Times are milliseconds since 1970. Digests are SHA-256 in hexadecimal.

-- +goose Up
CREATE TABLE users (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE,
    role    TEXT NOT NULL CHECK (role IN ('administrator', 'designer', 'user')),
    created BIGINT NOT NULL
);

CREATE TABLE teams (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL UNIQUE,
    created BIGINT NOT NULL
);

CREATE TABLE members (
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    team_id TEXT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, team_id)
);

-- Only a token's digest is kept, so a copy of the database signs nobody in.
CREATE TABLE tokens (
    digest  TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    created BIGINT NOT NULL,
    expires BIGINT NOT NULL
);

-- The data of a large content is null: it lies in the blob store.
CREATE TABLE contents (
    digest TEXT PRIMARY KEY,
    size   BIGINT NOT NULL,
    data   BYTEA
);

-- A tree never changes. Its id is the digest of its metadata and its files.
-- The original is TOSCA.meta as it was imported, kept if a signature may cover it.
CREATE TABLE trees (
    id            TEXT PRIMARY KEY,
    meta          TEXT NOT NULL,
    original_path TEXT NOT NULL,
    original      BYTEA
);

CREATE TABLE tree_files (
    tree_id    TEXT NOT NULL REFERENCES trees (id) ON DELETE CASCADE,
    path       TEXT NOT NULL,
    digest     TEXT NOT NULL REFERENCES contents (digest),
    executable BOOLEAN NOT NULL,
    PRIMARY KEY (tree_id, path)
);
CREATE INDEX tree_files_by_digest ON tree_files (digest);

CREATE TABLE projects (
    id       TEXT PRIMARY KEY,
    team_id  TEXT NOT NULL REFERENCES teams (id),
    name     TEXT NOT NULL,
    revision BIGINT NOT NULL,
    created  BIGINT NOT NULL,
    updated  BIGINT NOT NULL
);
CREATE INDEX projects_by_team ON projects (team_id, updated, id);

CREATE TABLE revisions (
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    tree_id    TEXT NOT NULL REFERENCES trees (id),
    author_id  TEXT REFERENCES users (id) ON DELETE SET NULL,
    message    TEXT NOT NULL,
    created    BIGINT NOT NULL,
    PRIMARY KEY (project_id, number)
);
CREATE INDEX revisions_by_tree ON revisions (tree_id);

-- The contents that were given to a project. A save may name only these, so
-- knowing a digest gives no access to another team's file.
CREATE TABLE project_contents (
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    digest     TEXT NOT NULL REFERENCES contents (digest),
    granted    BIGINT NOT NULL,
    PRIMARY KEY (project_id, digest)
);
CREATE INDEX project_contents_by_digest ON project_contents (digest);
