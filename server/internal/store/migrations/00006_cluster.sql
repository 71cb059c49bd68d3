-- +goose Up
-- One row. The id names the database's folder in the blob store. "sealed" has the data keys, under the key of the installation.
CREATE TABLE installation (
    id     TEXT PRIMARY KEY,
    sealed BYTEA NOT NULL
);
