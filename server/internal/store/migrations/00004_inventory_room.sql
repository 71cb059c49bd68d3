-- +goose Up
-- What the owner's latest plan leaves for borrowers, as JSON. It is null until a plan has kept the node.
ALTER TABLE inventory ADD COLUMN room TEXT NOT NULL DEFAULT 'null';
