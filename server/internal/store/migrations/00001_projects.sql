-- Every statement here runs on both SQLite and PostgreSQL.
-- Times are milliseconds since 1970. Digests are SHA-256 in hexadecimal.

-- +goose Up
-- "folded" is the name without its letter case. A password is an Argon2id hash, or empty for none.
CREATE TABLE users (
    id        TEXT PRIMARY KEY,
    name      TEXT NOT NULL,
    folded    TEXT NOT NULL UNIQUE,
    email     TEXT NOT NULL,
    role      TEXT NOT NULL CHECK (role IN ('administrator', 'designer', 'user')),
    password  TEXT NOT NULL,
    is_given  BOOLEAN NOT NULL DEFAULT FALSE, -- someone else has set the password, and so knows it
    disabled  BOOLEAN NOT NULL,
    created   BIGINT NOT NULL,
    signed_in BIGINT
);
CREATE UNIQUE INDEX users_by_email ON users (email) WHERE email <> '';

CREATE TABLE teams (
    id      TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    folded  TEXT NOT NULL UNIQUE,
    created BIGINT NOT NULL
);

CREATE TABLE members (
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    team_id TEXT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    PRIMARY KEY (user_id, team_id)
);
CREATE INDEX members_by_team ON members (team_id);

-- Only a token's digest is kept, so a copy of the database signs nobody in.
-- "browser" is the digest of the key of the browser that a session is tied to, or of no key.
CREATE TABLE tokens (
    digest  TEXT PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    browser TEXT NOT NULL,
    created BIGINT NOT NULL,
    expires BIGINT NOT NULL,
    used    BIGINT
);
CREATE INDEX tokens_by_user ON tokens (user_id, kind, created);
CREATE INDEX tokens_by_expiry ON tokens (expires);

-- Who a user is at an OpenID Connect provider.
CREATE TABLE identities (
    issuer  TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id TEXT NOT NULL UNIQUE REFERENCES users (id) ON DELETE CASCADE,
    PRIMARY KEY (issuer, subject)
);

-- The recent attempts to sign in that have not succeeded. The name is the digest of a folded one.
CREATE TABLE attempts (
    name    TEXT NOT NULL,
    address TEXT NOT NULL,
    made    BIGINT NOT NULL
);
CREATE INDEX attempts_by_name ON attempts (name);
CREATE INDEX attempts_by_address ON attempts (address);
CREATE INDEX attempts_by_age ON attempts (made);

-- An entry outlives the user and the thing that it names. "made" is in microseconds, to keep the order.
CREATE TABLE audit (
    made      BIGINT NOT NULL,
    id        TEXT NOT NULL,
    user_name TEXT NOT NULL,
    token     TEXT NOT NULL,
    address   TEXT NOT NULL,
    action    TEXT NOT NULL,
    summary   TEXT NOT NULL,
    path      TEXT NOT NULL,
    subject   TEXT NOT NULL,
    status    BIGINT NOT NULL,
    folded    TEXT NOT NULL, -- the text that a search looks in
    PRIMARY KEY (made, id)
);

-- The data of a large content is null: it lies in the blob store, under the name in "blob".
CREATE TABLE contents (
    digest TEXT PRIMARY KEY,
    size   BIGINT NOT NULL,
    data   BYTEA,
    blob   TEXT
);
CREATE UNIQUE INDEX contents_by_blob ON contents (blob) WHERE blob IS NOT NULL;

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
