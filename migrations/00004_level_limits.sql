-- +goose Up
-- A server may be out of Godot processes, and still take rooms of levels that need none.
ALTER TABLE server_levels ADD COLUMN at_limit BOOLEAN NOT NULL DEFAULT FALSE;

-- +goose Down
ALTER TABLE server_levels DROP COLUMN at_limit;
