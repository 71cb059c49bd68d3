-- +goose Up
-- One row. The id names the database's folder in the blob store, and is sealed too, as a test of the key.
CREATE TABLE installation (
    id     TEXT PRIMARY KEY,
    sealed BYTEA NOT NULL
);
