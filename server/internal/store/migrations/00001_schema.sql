-- Every statement here runs on both SQLite and PostgreSQL.
-- Times are milliseconds since 1970. Digests are SHA-256 in hexadecimal.
-- A column named "sealed" is encrypted, as it may hold secrets. In the other JSON they are masked.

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
    updated    BIGINT NOT NULL,
    -- The name of the server to which a deployment's jobs go, or empty for any.
    server     TEXT NOT NULL DEFAULT ''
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
    sealed        BYTEA,
    -- What the owner's latest plan leaves for borrowers, sealed. It is NULL until a plan has kept the node.
    room          BYTEA
);
CREATE INDEX inventory_by_deployment ON inventory (deployment_id);
CREATE UNIQUE INDEX inventory_registered ON inventory (team_id, name) WHERE deployment_id IS NULL;

-- What the inventory is searched by. A shelf is a team's id; or, for what is shared with all, "*" with or without that.
-- A rank ends with the member's id. "number" is 0 unless the key stands for a range.
CREATE TABLE inventory_keys (
    shelf  TEXT NOT NULL,
    key    TEXT NOT NULL,
    rank   TEXT NOT NULL,
    number BIGINT NOT NULL,
    member TEXT NOT NULL REFERENCES inventory (id) ON DELETE CASCADE,
    PRIMARY KEY (shelf, key, rank, number)
);
CREATE INDEX inventory_keys_by_member ON inventory_keys (member);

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
CREATE INDEX services_by_name ON services (LOWER(name), id);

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
