-- +goose Up
-- What the owner's latest plan leaves for borrowers, sealed. It is NULL until a plan has kept the node.
ALTER TABLE inventory ADD COLUMN room BYTEA;
